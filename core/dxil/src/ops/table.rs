//! The DXIL operations through shader model 6.8.
//!
//! A row reads `opcode Name = class(arguments) -> result, "overloads", effect, minor version, stages`. `T` stands
//! for the overload, whose letters `Overloads::from_letters` explains.

use super::stages::*;
use super::{Effect, OpInfo, OpType, Overloads};

dxil_ops! {
    /// Reads a temporary register of a shader converted from older bytecode.
    0 TempRegLoad = tempRegLoad(index: I32) -> T, "hfwi", Reads, 0, ALL;
    /// Writes a temporary register of a shader converted from older bytecode.
    1 TempRegStore = tempRegStore(index: I32, value: T) -> Void, "hfwi", Writes, 0, ALL;
    /// Reads an indexable register of minimum precision.
    2 MinPrecXRegLoad = minPrecXRegLoad(regIndex: FloatPtr, index: I32, component: I8) -> T, "hw", Reads, 0, ALL;
    /// Writes an indexable register of minimum precision.
    3 MinPrecXRegStore = minPrecXRegStore(regIndex: FloatPtr, index: I32, component: I8, value: T) -> Void,
        "hw", Writes, 0, ALL;
    /// Reads one component of an element of the input signature.
    4 LoadInput = loadInput(inputSigId: I32, rowIndex: I32, colIndex: I8, gsVertexAxis: I32) -> T, "hfwi", Pure, 0, ALL;
    /// Writes one component of an element of the output signature.
    5 StoreOutput = storeOutput(outputSigId: I32, rowIndex: I32, colIndex: I8, value: T) -> Void,
        "hfwi", Writes, 0, ALL;
    /// The value without its sign.
    6 FAbs = unary(value: T) -> T, "hfd", Pure, 0, ALL;
    /// The value clamped to between 0 and 1; NaN gives 0.
    7 Saturate = unary(value: T) -> T, "hfd", Pure, 0, ALL;
    /// Whether the value is NaN.
    8 IsNaN = isSpecialFloat(value: T) -> I1, "hf", Pure, 0, ALL;
    /// Whether the value is an infinity of either sign.
    9 IsInf = isSpecialFloat(value: T) -> I1, "hf", Pure, 0, ALL;
    /// Whether the value is neither infinite nor NaN.
    10 IsFinite = isSpecialFloat(value: T) -> I1, "hf", Pure, 0, ALL;
    /// Whether the value is finite, and neither zero nor subnormal.
    11 IsNormal = isSpecialFloat(value: T) -> I1, "hf", Pure, 0, ALL;
    /// The cosine of an angle in radians.
    12 Cos = unary(value: T) -> T, "hf", Pure, 0, ALL;
    /// The sine of an angle in radians.
    13 Sin = unary(value: T) -> T, "hf", Pure, 0, ALL;
    /// The tangent of an angle in radians.
    14 Tan = unary(value: T) -> T, "hf", Pure, 0, ALL;
    /// The angle whose cosine is the value.
    15 Acos = unary(value: T) -> T, "hf", Pure, 0, ALL;
    /// The angle whose sine is the value.
    16 Asin = unary(value: T) -> T, "hf", Pure, 0, ALL;
    /// The angle whose tangent is the value.
    17 Atan = unary(value: T) -> T, "hf", Pure, 0, ALL;
    /// The hyperbolic cosine.
    18 Hcos = unary(value: T) -> T, "hf", Pure, 0, ALL;
    /// The hyperbolic sine.
    19 Hsin = unary(value: T) -> T, "hf", Pure, 0, ALL;
    /// The hyperbolic tangent.
    20 Htan = unary(value: T) -> T, "hf", Pure, 0, ALL;
    /// Two to the power of the value.
    21 Exp = unary(value: T) -> T, "hf", Pure, 0, ALL;
    /// The value minus its floor.
    22 Frc = unary(value: T) -> T, "hf", Pure, 0, ALL;
    /// The logarithm to base two.
    23 Log = unary(value: T) -> T, "hf", Pure, 0, ALL;
    /// The square root.
    24 Sqrt = unary(value: T) -> T, "hf", Pure, 0, ALL;
    /// One over the square root.
    25 Rsqrt = unary(value: T) -> T, "hf", Pure, 0, ALL;
    /// Rounds to the nearest whole number, and a tie to the even one.
    26 Round_ne = unary(value: T) -> T, "hf", Pure, 0, ALL;
    /// Rounds down to a whole number (floor).
    27 Round_ni = unary(value: T) -> T, "hf", Pure, 0, ALL;
    /// Rounds up to a whole number (ceiling).
    28 Round_pi = unary(value: T) -> T, "hf", Pure, 0, ALL;
    /// Drops the fraction (rounds toward zero).
    29 Round_z = unary(value: T) -> T, "hf", Pure, 0, ALL;
    /// The value with its bits in the opposite order.
    30 Bfrev = unary(value: T) -> T, "wil", Pure, 0, ALL;
    /// How many bits are set.
    31 Countbits = unaryBits(value: T) -> I32, "wil", Pure, 0, ALL;
    /// The position of the lowest set bit, or -1 if none is set.
    32 FirstbitLo = unaryBits(value: T) -> I32, "wil", Pure, 0, ALL;
    /// How many zeros stand above the highest set bit, or -1 if none is set.
    33 FirstbitHi = unaryBits(value: T) -> I32, "wil", Pure, 0, ALL;
    /// How far below the top the first bit that differs from the sign is, or -1 if none does.
    34 FirstbitSHi = unaryBits(value: T) -> I32, "wil", Pure, 0, ALL;
    /// The greater float; if one is NaN, the other.
    35 FMax = binary(a: T, b: T) -> T, "hfd", Pure, 0, ALL;
    /// The lesser float; if one is NaN, the other.
    36 FMin = binary(a: T, b: T) -> T, "hfd", Pure, 0, ALL;
    /// The greater of two signed integers.
    37 IMax = binary(a: T, b: T) -> T, "wil", Pure, 0, ALL;
    /// The lesser of two signed integers.
    38 IMin = binary(a: T, b: T) -> T, "wil", Pure, 0, ALL;
    /// The greater of two unsigned integers.
    39 UMax = binary(a: T, b: T) -> T, "wil", Pure, 0, ALL;
    /// The lesser of two unsigned integers.
    40 UMin = binary(a: T, b: T) -> T, "wil", Pure, 0, ALL;
    /// The full signed product, as its high and low halves.
    41 IMul = binaryWithTwoOuts(a: T, b: T) -> TwoI32, "i", Pure, 0, ALL;
    /// The full unsigned product, as its high and low halves.
    42 UMul = binaryWithTwoOuts(a: T, b: T) -> TwoI32, "i", Pure, 0, ALL;
    /// The unsigned quotient and remainder.
    43 UDiv = binaryWithTwoOuts(a: T, b: T) -> TwoI32, "i", Pure, 0, ALL;
    /// The unsigned sum, and whether it carried.
    44 UAddc = binaryWithCarryOrBorrow(a: T, b: T) -> I32Carry, "i", Pure, 0, ALL;
    /// The unsigned difference, and whether it borrowed.
    45 USubb = binaryWithCarryOrBorrow(a: T, b: T) -> I32Carry, "i", Pure, 0, ALL;
    /// `a * b + c` on floats, fused or not as the device likes.
    46 FMad = tertiary(a: T, b: T, c: T) -> T, "hfd", Pure, 0, ALL;
    /// `a * b + c` on doubles, rounded once.
    47 Fma = tertiary(a: T, b: T, c: T) -> T, "d", Pure, 0, ALL;
    /// `a * b + c` on signed integers.
    48 IMad = tertiary(a: T, b: T, c: T) -> T, "wil", Pure, 0, ALL;
    /// `a * b + c` on unsigned integers.
    49 UMad = tertiary(a: T, b: T, c: T) -> T, "wil", Pure, 0, ALL;
    /// `c` plus the distances between the bytes of `a` and `b`, skipping the zero bytes of `a`.
    50 Msad = tertiary(a: T, b: T, c: T) -> T, "i", Pure, 0, ALL;
    /// The `a` bits of `c` that start at bit `b`, sign-extended.
    51 Ibfe = tertiary(a: T, b: T, c: T) -> T, "i", Pure, 0, ALL;
    /// The `a` bits of `c` that start at bit `b`, zero-extended.
    52 Ubfe = tertiary(a: T, b: T, c: T) -> T, "i", Pure, 0, ALL;
    /// `replacedValue` with `width` bits at `offset` taken from the low bits of `value`.
    53 Bfi = quaternary(width: T, offset: T, value: T, replacedValue: T) -> T, "i", Pure, 0, ALL;
    /// The dot product of two vectors of two components.
    54 Dot2 = dot2(ax: T, ay: T, bx: T, by: T) -> T, "hf", Pure, 0, ALL;
    /// The dot product of two vectors of three components.
    55 Dot3 = dot3(ax: T, ay: T, az: T, bx: T, by: T, bz: T) -> T, "hf", Pure, 0, ALL;
    /// The dot product of two vectors of four components.
    56 Dot4 = dot4(ax: T, ay: T, az: T, aw: T, bx: T, by: T, bz: T, bw: T) -> T, "hf", Pure, 0, ALL;
    /// A handle to the resource at register `index` of a declared range, before shader model 6.6.
    57 CreateHandle = createHandle(resourceClass: I8, rangeId: I32, index: I32, nonUniformIndex: I1) -> Handle,
        "", Reads, 0, ALL;
    /// Reads one value of a constant buffer at a byte offset.
    58 CBufferLoad = cbufferLoad(handle: Handle, byteOffset: I32, alignment: I32) -> T, "hfd8wil", Reads, 0, ALL;
    /// Reads one 16-byte row of a constant buffer.
    59 CBufferLoadLegacy = cbufferLoadLegacy(handle: Handle, regIndex: I32) -> CBufRet, "hfdwil", Reads, 0, ALL;
    /// Filters a texture, choosing the mip level from the coordinates' derivatives.
    60 Sample = sample(srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32, offset0: I32,
        offset1: I32, offset2: I32, clamp: F32) -> ResRet, "hfwi", Reads, 0, QUADS;
    /// Filters a texture, adding a bias to the mip level that the derivatives choose.
    61 SampleBias = sampleBias(srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32,
        offset0: I32, offset1: I32, offset2: I32, bias: F32, clamp: F32) -> ResRet, "hfwi", Reads, 0, QUADS;
    /// Filters a texture at the given mip level.
    62 SampleLevel = sampleLevel(srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32,
        offset0: I32, offset1: I32, offset2: I32, lod: F32) -> ResRet, "hfwi", Reads, 0, ALL;
    /// Filters a texture, choosing the mip level from the given gradients.
    63 SampleGrad = sampleGrad(srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32,
        offset0: I32, offset1: I32, offset2: I32, ddx0: F32, ddx1: F32, ddx2: F32, ddy0: F32, ddy1: F32, ddy2: F32,
        clamp: F32) -> ResRet, "hfwi", Reads, 0, ALL;
    /// Compares texels with a reference and filters the outcomes.
    64 SampleCmp = sampleCmp(srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32,
        offset0: I32, offset1: I32, offset2: I32, compareValue: F32, clamp: F32) -> ResRet, "hf", Reads, 0, QUADS;
    /// Compares texels of the first mip level with a reference and filters the outcomes.
    65 SampleCmpLevelZero = sampleCmpLevelZero(srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32,
        coord3: F32, offset0: I32, offset1: I32, offset2: I32, compareValue: F32) -> ResRet, "hf", Reads, 0, ALL;
    /// Reads one texel, unfiltered.
    66 TextureLoad = textureLoad(srv: Handle, mipLevelOrSampleCount: I32, coord0: I32, coord1: I32, coord2: I32,
        offset0: I32, offset1: I32, offset2: I32) -> ResRet, "hfwi", Reads, 0, ALL;
    /// Writes one texel.
    67 TextureStore = textureStore(srv: Handle, coord0: I32, coord1: I32, coord2: I32, value0: T, value1: T, value2: T,
        value3: T, mask: I8) -> Void, "hfwi", Writes, 0, ALL;
    /// Reads up to four components of a buffer; `wot` is the byte offset within a structure.
    68 BufferLoad = bufferLoad(srv: Handle, index: I32, wot: I32) -> ResRet, "hfwi", Reads, 0, ALL;
    /// Writes the components of a buffer that `mask` selects.
    69 BufferStore = bufferStore(uav: Handle, coord0: I32, coord1: I32, value0: T, value1: T, value2: T, value3: T,
        mask: I8) -> Void, "hfwi", Writes, 0, ALL;
    /// Steps a buffer's counter; gives its old value when going up and its new one when going down.
    70 BufferUpdateCounter = bufferUpdateCounter(uav: Handle, inc: I8) -> I32, "", Writes, 0, ALL;
    /// Whether the read that gave this status touched only mapped tiles.
    71 CheckAccessFullyMapped = checkAccessFullyMapped(status: T) -> I1, "i", Reads, 0, ALL;
    /// The size of a resource, and its count of mip levels or samples.
    72 GetDimensions = getDimensions(handle: Handle, mipLevel: I32) -> Dimensions, "", Reads, 0, ALL;
    /// One channel of each of the four texels that bilinear filtering would blend.
    73 TextureGather = textureGather(srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32,
        offset0: I32, offset1: I32, channel: I32) -> ResRet, "hfwi", Reads, 0, ALL;
    /// Compares each of the four texels that bilinear filtering would blend with a reference.
    74 TextureGatherCmp = textureGatherCmp(srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32,
        coord3: F32, offset0: I32, offset1: I32, channel: I32, compareValue: F32) -> ResRet, "hfwi", Reads, 0, ALL;
    /// Where a sample of a multisampled texture lies within its pixel.
    75 Texture2DMSGetSamplePosition = texture2DMSGetSamplePosition(srv: Handle, index: I32) -> SamplePos,
        "", Reads, 0, ALL;
    /// Where a sample of the render target lies within its pixel.
    76 RenderTargetGetSamplePosition = renderTargetGetSamplePosition(index: I32) -> SamplePos, "", Reads, 0, PIXEL;
    /// How many samples each pixel of the render target has.
    77 RenderTargetGetSampleCount = renderTargetGetSampleCount() -> I32, "", Reads, 0, PIXEL;
    /// Atomically combines a value with one in a resource, and gives the old one.
    78 AtomicBinOp = atomicBinOp(handle: Handle, atomicOp: I32, offset0: I32, offset1: I32, offset2: I32,
        newValue: T) -> T, "il", Writes, 0, ALL;
    /// Atomically replaces a value in a resource if it equals `compareValue`, and gives the old one.
    79 AtomicCompareExchange = atomicCompareExchange(handle: Handle, offset0: I32, offset1: I32, offset2: I32,
        compareValue: T, newValue: T) -> T, "il", Writes, 0, ALL;
    /// Orders memory accesses and may wait for the group: 1 waits, 2 is device memory, 8 is group-shared.
    80 Barrier = barrier(barrierMode: I32) -> Void, "", NoDuplicate, 0, ALL;
    /// The mip level that sampling at these coordinates would choose.
    81 CalculateLOD = calculateLOD(handle: Handle, sampler: Handle, coord0: T, coord1: T, coord2: T,
        clamped: I1) -> F32, "f", Reads, 0, QUADS;
    /// Throws the pixel away if the condition holds.
    82 Discard = discard(condition: I1) -> Void, "", Writes, 0, PIXEL;
    /// The change of the value from left to right, once for the whole quad.
    83 DerivCoarseX = unary(value: T) -> T, "hf", Pure, 0, QUADS;
    /// The change of the value from top to bottom, once for the whole quad.
    84 DerivCoarseY = unary(value: T) -> T, "hf", Pure, 0, QUADS;
    /// The change of the value from left to right, in this pixel's row of the quad.
    85 DerivFineX = unary(value: T) -> T, "hf", Pure, 0, QUADS;
    /// The change of the value from top to bottom, in this pixel's column of the quad.
    86 DerivFineY = unary(value: T) -> T, "hf", Pure, 0, QUADS;
    /// Interpolates an input at an offset from the pixel's centre, in sixteenths of a pixel.
    87 EvalSnapped = evalSnapped(inputSigId: I32, inputRowIndex: I32, inputColIndex: I8, offsetX: I32,
        offsetY: I32) -> T, "hf", Pure, 0, PIXEL;
    /// Interpolates an input at one of the pixel's samples.
    88 EvalSampleIndex = evalSampleIndex(inputSigId: I32, inputRowIndex: I32, inputColIndex: I8, sampleIndex: I32) -> T,
        "hf", Pure, 0, PIXEL;
    /// Interpolates an input at the centroid of the covered samples.
    89 EvalCentroid = evalCentroid(inputSigId: I32, inputRowIndex: I32, inputColIndex: I8) -> T, "hf", Pure, 0, PIXEL;
    /// Which sample is being shaded (`SV_SampleIndex`).
    90 SampleIndex = sampleIndex() -> T, "i", Pure, 0, PIXEL;
    /// A bit for each sample that the primitive covers (`SV_Coverage`).
    91 Coverage = coverage() -> T, "i", Pure, 0, PIXEL;
    /// Whether the primitive surely covers the whole pixel (`SV_InnerCoverage`).
    92 InnerCoverage = innerCoverage() -> T, "i", Pure, 0, PIXEL;
    /// One coordinate of the thread within the dispatch (`SV_DispatchThreadID`).
    93 ThreadId = threadId(component: I32) -> T, "i", Pure, 0, GROUPS;
    /// One coordinate of the group within the dispatch (`SV_GroupID`).
    94 GroupId = groupId(component: I32) -> T, "i", Pure, 0, GROUPS;
    /// One coordinate of the thread within its group (`SV_GroupThreadID`).
    95 ThreadIdInGroup = threadIdInGroup(component: I32) -> T, "i", Pure, 0, GROUPS;
    /// The thread's number within its group (`SV_GroupIndex`).
    96 FlattenedThreadIdInGroup = flattenedThreadIdInGroup() -> T, "i", Pure, 0, GROUPS;
    /// Sends the outputs written so far to a stream, as a vertex.
    97 EmitStream = emitStream(streamId: I8) -> Void, "", Writes, 0, GEOMETRY;
    /// Ends the current strip of a stream.
    98 CutStream = cutStream(streamId: I8) -> Void, "", Writes, 0, GEOMETRY;
    /// Sends a vertex to a stream and ends the strip.
    99 EmitThenCutStream = emitThenCutStream(streamId: I8) -> Void, "", Writes, 0, GEOMETRY;
    /// Which instance of the geometry shader this is (`SV_GSInstanceID`).
    100 GSInstanceID = gsInstanceID() -> T, "i", Pure, 0, GEOMETRY;
    /// The double whose bits are these two words.
    101 MakeDouble = makeDouble(lo: I32, hi: I32) -> T, "d", Pure, 0, ALL;
    /// The low and high words of a double's bits.
    102 SplitDouble = splitDouble(value: T) -> SplitDouble, "d", Pure, 0, ALL;
    /// Reads one component of a control point that the hull shader wrote.
    103 LoadOutputControlPoint = loadOutputControlPoint(inputSigId: I32, row: I32, col: I8, index: I32) -> T,
        "hfwi", Pure, 0, HULL | DOMAIN;
    /// Reads one component of a patch constant.
    104 LoadPatchConstant = loadPatchConstant(inputSigId: I32, row: I32, col: I8) -> T, "hfwi", Pure, 0, HULL | DOMAIN;
    /// One coordinate of the point within the patch (`SV_DomainLocation`).
    105 DomainLocation = domainLocation(component: I8) -> T, "f", Pure, 0, DOMAIN;
    /// Writes one component of a patch constant.
    106 StorePatchConstant = storePatchConstant(outputSigID: I32, row: I32, col: I8, value: T) -> Void,
        "hfwi", Writes, 0, HULL;
    /// Which control point is being computed (`SV_OutputControlPointID`).
    107 OutputControlPointID = outputControlPointID() -> T, "i", Pure, 0, HULL;
    /// Which primitive is being processed (`SV_PrimitiveID`).
    108 PrimitiveID = primitiveID() -> T, "i", Pure, 0, GEOMETRY | HULL | DOMAIN;
    /// The device's cycle counter, as two words.
    109 CycleCounterLegacy = cycleCounterLegacy() -> TwoI32, "", Writes, 0, ALL;
    /// Whether this is the active lane with the lowest index.
    110 WaveIsFirstLane = waveIsFirstLane() -> I1, "", Writes, 0, ALL;
    /// This lane's index within its wave.
    111 WaveGetLaneIndex = waveGetLaneIndex() -> I32, "", Reads, 0, ALL;
    /// How many lanes a wave has.
    112 WaveGetLaneCount = waveGetLaneCount() -> I32, "", Pure, 0, ALL;
    /// Whether the condition holds in some active lane.
    113 WaveAnyTrue = waveAnyTrue(cond: I1) -> I1, "", Writes, 0, ALL;
    /// Whether the condition holds in every active lane.
    114 WaveAllTrue = waveAllTrue(cond: I1) -> I1, "", Writes, 0, ALL;
    /// Whether all active lanes have the same value.
    115 WaveActiveAllEqual = waveActiveAllEqual(value: T) -> I1, "hfd18wil", Writes, 0, ALL;
    /// A bit for each active lane in which the condition holds, in four words.
    116 WaveActiveBallot = waveActiveBallot(cond: I1) -> FourI32, "", Writes, 0, ALL;
    /// The value that the given lane has.
    117 WaveReadLaneAt = waveReadLaneAt(value: T, lane: I32) -> T, "hfd18wil", Writes, 0, ALL;
    /// The value that the first active lane has.
    118 WaveReadLaneFirst = waveReadLaneFirst(value: T) -> T, "hfd18wil", Writes, 0, ALL;
    /// Over the active lanes, the sum (`op` 0), product (1), least (2) or greatest (3); `sop` 1 is unsigned.
    119 WaveActiveOp = waveActiveOp(value: T, op: I8, sop: I8) -> T, "hfd18wil", Writes, 0, ALL;
    /// Over the active lanes, the bitwise and (`op` 0), or (1) or xor (2).
    120 WaveActiveBit = waveActiveBit(value: T, op: I8) -> T, "8wil", Writes, 0, ALL;
    /// Over the active lanes before this one, the sum (`op` 0) or product (1).
    121 WavePrefixOp = wavePrefixOp(value: T, op: I8, sop: I8) -> T, "hfd8wil", Writes, 0, ALL;
    /// The value that the given lane of this quad has.
    122 QuadReadLaneAt = quadReadLaneAt(value: T, quadLane: I32) -> T, "hfd18wil", Writes, 0, QUADS;
    /// The value of the quad's lane across (`op` 0), above or below (1), or diagonally opposite (2).
    123 QuadOp = quadOp(value: T, op: I8) -> T, "hfd8wil", Writes, 0, QUADS;
    /// The half that has these bits.
    124 BitcastI16toF16 = bitcastI16toF16(value: I16) -> F16, "", Pure, 0, ALL;
    /// The bits of a half.
    125 BitcastF16toI16 = bitcastF16toI16(value: F16) -> I16, "", Pure, 0, ALL;
    /// The float that has these bits.
    126 BitcastI32toF32 = bitcastI32toF32(value: I32) -> F32, "", Pure, 0, ALL;
    /// The bits of a float.
    127 BitcastF32toI32 = bitcastF32toI32(value: F32) -> I32, "", Pure, 0, ALL;
    /// The double that has these bits.
    128 BitcastI64toF64 = bitcastI64toF64(value: I64) -> F64, "", Pure, 0, ALL;
    /// The bits of a double.
    129 BitcastF64toI64 = bitcastF64toI64(value: F64) -> I64, "", Pure, 0, ALL;
    /// Converts a float to a half, whose bits fill the low end of a word.
    130 LegacyF32ToF16 = legacyF32ToF16(value: F32) -> I32, "", Pure, 0, ALL;
    /// Converts the half in the low 16 bits of a word to a float.
    131 LegacyF16ToF32 = legacyF16ToF32(value: I32) -> F32, "", Pure, 0, ALL;
    /// Converts a double to a float.
    132 LegacyDoubleToFloat = legacyDoubleToFloat(value: F64) -> F32, "", Pure, 0, ALL;
    /// Converts a double to a signed integer.
    133 LegacyDoubleToSInt32 = legacyDoubleToSInt32(value: F64) -> I32, "", Pure, 0, ALL;
    /// Converts a double to an unsigned integer.
    134 LegacyDoubleToUInt32 = legacyDoubleToUInt32(value: F64) -> I32, "", Pure, 0, ALL;
    /// In how many active lanes the value is true.
    135 WaveAllBitCount = waveAllOp(value: I1) -> I32, "", Writes, 0, ALL;
    /// In how many active lanes before this one the value is true.
    136 WavePrefixBitCount = wavePrefixOp(value: I1) -> I32, "", Writes, 0, ALL;
    /// An input's value at one vertex of the primitive, not interpolated.
    137 AttributeAtVertex = attributeAtVertex(inputSigId: I32, inputRowIndex: I32, inputColIndex: I8,
        vertexID: I8) -> T, "hfwi", Pure, 1, PIXEL;
    /// Which view is being drawn (`SV_ViewID`).
    138 ViewID = viewID() -> T, "i", Pure, 1, RASTER;
    /// Reads the components that `mask` selects from a byte-address or structured buffer.
    139 RawBufferLoad = rawBufferLoad(srv: Handle, index: I32, elementOffset: I32, mask: I8, alignment: I32) -> ResRet,
        "hfdwil", Reads, 2, ALL;
    /// Writes the components that `mask` selects to a byte-address or structured buffer.
    140 RawBufferStore = rawBufferStore(uav: Handle, index: I32, elementOffset: I32, value0: T, value1: T, value2: T,
        value3: T, mask: I8, alignment: I32) -> Void, "hfdwil", Writes, 2, ALL;
    /// The number that the application gave to the instance that was hit.
    141 InstanceID = instanceID() -> T, "i", Pure, 3, HITS;
    /// The position of the instance that was hit in the top-level structure.
    142 InstanceIndex = instanceIndex() -> T, "i", Pure, 3, HITS;
    /// The kind that was reported with the hit, or which face of a triangle was hit.
    143 HitKind = hitKind() -> T, "i", Pure, 3, HITS;
    /// The flags with which the ray was traced.
    144 RayFlags = rayFlags() -> T, "i", Pure, 3, HITS | MISS;
    /// One coordinate of this ray within the dispatch.
    145 DispatchRaysIndex = dispatchRaysIndex(col: I8) -> T, "i", Pure, 3, RAYS;
    /// One dimension of the dispatch of rays.
    146 DispatchRaysDimensions = dispatchRaysDimensions(col: I8) -> T, "i", Pure, 3, RAYS;
    /// One coordinate of the ray's origin in world space.
    147 WorldRayOrigin = worldRayOrigin(col: I8) -> T, "f", Pure, 3, HITS | MISS;
    /// One coordinate of the ray's direction in world space.
    148 WorldRayDirection = worldRayDirection(col: I8) -> T, "f", Pure, 3, HITS | MISS;
    /// One coordinate of the ray's origin in object space.
    149 ObjectRayOrigin = objectRayOrigin(col: I8) -> T, "f", Pure, 3, HITS;
    /// One coordinate of the ray's direction in object space.
    150 ObjectRayDirection = objectRayDirection(col: I8) -> T, "f", Pure, 3, HITS;
    /// One entry of the matrix from object space to world space.
    151 ObjectToWorld = objectToWorld(row: I32, col: I8) -> T, "f", Pure, 3, HITS;
    /// One entry of the matrix from world space to object space.
    152 WorldToObject = worldToObject(row: I32, col: I8) -> T, "f", Pure, 3, HITS;
    /// The distance at which the ray starts.
    153 RayTMin = rayTMin() -> T, "f", Pure, 3, HITS | MISS;
    /// The distance at which the ray now ends.
    154 RayTCurrent = rayTCurrent() -> T, "f", Reads, 3, HITS | MISS;
    /// Rejects the hit and leaves the shader.
    155 IgnoreHit = ignoreHit() -> Void, "", NoReturn, 3, ANY_HIT;
    /// Takes the hit as the closest and stops the traversal.
    156 AcceptHitAndEndSearch = acceptHitAndEndSearch() -> Void, "", NoReturn, 3, ANY_HIT;
    /// Sends a ray through an acceleration structure and runs the shaders that it meets.
    157 TraceRay = traceRay(accelerationStructure: Handle, rayFlags: I32, instanceInclusionMask: I32,
        hitGroupOffset: I32, geometryMultiplier: I32, missShaderIndex: I32, originX: F32, originY: F32, originZ: F32,
        tMin: F32, directionX: F32, directionY: F32, directionZ: F32, tMax: F32, payload: T) -> Void,
        "u", Writes, 3, TRACERS;
    /// Reports an intersection, and tells whether it was accepted.
    158 ReportHit = reportHit(tHit: F32, hitKind: I32, attributes: T) -> I1, "u", Writes, 3, LIBRARY | INTERSECTION;
    /// Runs a callable shader from the shader table.
    159 CallShader = callShader(shaderIndex: I32, parameter: T) -> Void, "u", Writes, 3, TRACERS | CALLABLE;
    /// A handle to a resource that a library names by its global.
    160 CreateHandleForLib = createHandleForLib(resource: T) -> Handle, "o", Reads, 3, ALL;
    /// Which primitive of the geometry was hit.
    161 PrimitiveIndex = primitiveIndex() -> T, "i", Pure, 3, HITS;
    /// `acc` plus the dot product of two pairs of halves.
    162 Dot2AddHalf = dot2AddHalf(acc: T, ax: F16, ay: F16, bx: F16, by: F16) -> T, "f", Pure, 4, ALL;
    /// `acc` plus the dot product of the four signed bytes of two words.
    163 Dot4AddI8Packed = dot4AddPacked(acc: T, a: I32, b: I32) -> T, "i", Pure, 4, ALL;
    /// `acc` plus the dot product of the four unsigned bytes of two words.
    164 Dot4AddU8Packed = dot4AddPacked(acc: T, a: I32, b: I32) -> T, "i", Pure, 4, ALL;
    /// A bit for each active lane that has the same value, in four words.
    165 WaveMatch = waveMatch(value: T) -> FourI32, "hfd8wil", Writes, 5, ALL;
    /// Over the earlier lanes in the mask, the sum (`op` 0), and (1), or (2), xor (3) or product (4).
    166 WaveMultiPrefixOp = waveMultiPrefixOp(value: T, mask0: I32, mask1: I32, mask2: I32, mask3: I32, op: I8,
        sop: I8) -> T, "hfd8wil", Writes, 5, ALL;
    /// In how many earlier lanes of the mask the value is true.
    167 WaveMultiPrefixBitCount = waveMultiPrefixBitCount(value: I1, mask0: I32, mask1: I32, mask2: I32,
        mask3: I32) -> I32, "", Writes, 5, ALL;
    /// Says how many vertices and primitives the group writes.
    168 SetMeshOutputCounts = setMeshOutputCounts(numVertices: I32, numPrimitives: I32) -> Void, "", Writes, 5, MESH;
    /// Writes the vertex indices of one primitive.
    169 EmitIndices = emitIndices(primitiveIndex: I32, vertexIndex0: I32, vertexIndex1: I32, vertexIndex2: I32) -> Void,
        "", Writes, 5, MESH;
    /// The payload that the amplification shader sent.
    170 GetMeshPayload = getMeshPayload() -> T, "u", Reads, 5, MESH;
    /// Writes one component of a mesh's vertex.
    171 StoreVertexOutput = storeVertexOutput(outputSigId: I32, rowIndex: I32, colIndex: I8, value: T,
        vertexIndex: I32) -> Void, "hfwi", Writes, 5, MESH;
    /// Writes one component of a mesh's primitive.
    172 StorePrimitiveOutput = storePrimitiveOutput(outputSigId: I32, rowIndex: I32, colIndex: I8, value: T,
        primitiveIndex: I32) -> Void, "hfwi", Writes, 5, MESH;
    /// Launches groups of the mesh shader with a payload.
    173 DispatchMesh = dispatchMesh(threadGroupCountX: I32, threadGroupCountY: I32, threadGroupCountZ: I32,
        payload: T) -> Void, "u", Writes, 5, AMPLIFICATION;
    /// Records which texels `Sample` would read.
    174 WriteSamplerFeedback = writeSamplerFeedback(feedbackTex: Handle, sampledTex: Handle, sampler: Handle, c0: F32,
        c1: F32, c2: F32, c3: F32, clamp: F32) -> Void, "", Writes, 5, LIBRARY | PIXEL;
    /// Records which texels `SampleBias` would read.
    175 WriteSamplerFeedbackBias = writeSamplerFeedbackBias(feedbackTex: Handle, sampledTex: Handle, sampler: Handle,
        c0: F32, c1: F32, c2: F32, c3: F32, bias: F32, clamp: F32) -> Void, "", Writes, 5, LIBRARY | PIXEL;
    /// Records which texels `SampleLevel` would read.
    176 WriteSamplerFeedbackLevel = writeSamplerFeedbackLevel(feedbackTex: Handle, sampledTex: Handle, sampler: Handle,
        c0: F32, c1: F32, c2: F32, c3: F32, lod: F32) -> Void, "", Writes, 5, ALL;
    /// Records which texels `SampleGrad` would read.
    177 WriteSamplerFeedbackGrad = writeSamplerFeedbackGrad(feedbackTex: Handle, sampledTex: Handle, sampler: Handle,
        c0: F32, c1: F32, c2: F32, c3: F32, ddx0: F32, ddx1: F32, ddx2: F32, ddy0: F32, ddy1: F32, ddy2: F32,
        clamp: F32) -> Void, "", Writes, 5, ALL;
    /// A new ray query.
    178 AllocateRayQuery = allocateRayQuery(constRayFlags: I32) -> I32, "", Writes, 5, ALL;
    /// Gives a ray query its ray.
    179 RayQuery_TraceRayInline = rayQuery_TraceRayInline(rayQueryHandle: I32, accelerationStructure: Handle,
        rayFlags: I32, instanceInclusionMask: I32, originX: F32, originY: F32, originZ: F32, tMin: F32, directionX: F32,
        directionY: F32, directionZ: F32, tMax: F32) -> Void, "", Writes, 5, ALL;
    /// Advances a ray query, and tells whether it stopped at a candidate.
    180 RayQuery_Proceed = rayQuery_Proceed(rayQueryHandle: I32) -> T, "1", Writes, 5, ALL;
    /// Ends a ray query's traversal.
    181 RayQuery_Abort = rayQuery_Abort(rayQueryHandle: I32) -> Void, "", Writes, 5, ALL;
    /// Accepts the candidate triangle.
    182 RayQuery_CommitNonOpaqueTriangleHit = rayQuery_CommitNonOpaqueTriangleHit(rayQueryHandle: I32) -> Void,
        "", Writes, 5, ALL;
    /// Accepts a hit on the candidate procedural primitive at distance `t`.
    183 RayQuery_CommitProceduralPrimitiveHit = rayQuery_CommitProceduralPrimitiveHit(rayQueryHandle: I32,
        t: F32) -> Void, "", Writes, 5, ALL;
    /// Whether a ray query has accepted nothing, a triangle or a procedural primitive.
    184 RayQuery_CommittedStatus = rayQuery_StateScalar(rayQueryHandle: I32) -> T, "i", Reads, 5, ALL;
    /// Whether the candidate is a triangle or a procedural primitive.
    185 RayQuery_CandidateType = rayQuery_StateScalar(rayQueryHandle: I32) -> T, "i", Reads, 5, ALL;
    /// One entry of the candidate's matrix from object space to world space.
    186 RayQuery_CandidateObjectToWorld3x4 = rayQuery_StateMatrix(rayQueryHandle: I32, row: I32, col: I8) -> T,
        "f", Reads, 5, ALL;
    /// One entry of the candidate's matrix from world space to object space.
    187 RayQuery_CandidateWorldToObject3x4 = rayQuery_StateMatrix(rayQueryHandle: I32, row: I32, col: I8) -> T,
        "f", Reads, 5, ALL;
    /// One entry of the accepted hit's matrix from object space to world space.
    188 RayQuery_CommittedObjectToWorld3x4 = rayQuery_StateMatrix(rayQueryHandle: I32, row: I32, col: I8) -> T,
        "f", Reads, 5, ALL;
    /// One entry of the accepted hit's matrix from world space to object space.
    189 RayQuery_CommittedWorldToObject3x4 = rayQuery_StateMatrix(rayQueryHandle: I32, row: I32, col: I8) -> T,
        "f", Reads, 5, ALL;
    /// Whether the candidate procedural primitive is not opaque.
    190 RayQuery_CandidateProceduralPrimitiveNonOpaque = rayQuery_StateScalar(rayQueryHandle: I32) -> T,
        "1", Reads, 5, ALL;
    /// Whether the candidate is on a triangle's front.
    191 RayQuery_CandidateTriangleFrontFace = rayQuery_StateScalar(rayQueryHandle: I32) -> T, "1", Reads, 5, ALL;
    /// Whether the accepted hit is on a triangle's front.
    192 RayQuery_CommittedTriangleFrontFace = rayQuery_StateScalar(rayQueryHandle: I32) -> T, "1", Reads, 5, ALL;
    /// One barycentric coordinate of the candidate.
    193 RayQuery_CandidateTriangleBarycentrics = rayQuery_StateVector(rayQueryHandle: I32, component: I8) -> T,
        "f", Reads, 5, ALL;
    /// One barycentric coordinate of the accepted hit.
    194 RayQuery_CommittedTriangleBarycentrics = rayQuery_StateVector(rayQueryHandle: I32, component: I8) -> T,
        "f", Reads, 5, ALL;
    /// The flags of a ray query.
    195 RayQuery_RayFlags = rayQuery_StateScalar(rayQueryHandle: I32) -> T, "i", Reads, 5, ALL;
    /// One coordinate of a query's ray origin in world space.
    196 RayQuery_WorldRayOrigin = rayQuery_StateVector(rayQueryHandle: I32, component: I8) -> T, "f", Reads, 5, ALL;
    /// One coordinate of a query's ray direction in world space.
    197 RayQuery_WorldRayDirection = rayQuery_StateVector(rayQueryHandle: I32, component: I8) -> T, "f", Reads, 5, ALL;
    /// The distance at which a query's ray starts.
    198 RayQuery_RayTMin = rayQuery_StateScalar(rayQueryHandle: I32) -> T, "f", Reads, 5, ALL;
    /// The distance to the candidate triangle.
    199 RayQuery_CandidateTriangleRayT = rayQuery_StateScalar(rayQueryHandle: I32) -> T, "f", Reads, 5, ALL;
    /// The distance to the accepted hit.
    200 RayQuery_CommittedRayT = rayQuery_StateScalar(rayQueryHandle: I32) -> T, "f", Reads, 5, ALL;
    /// The position of the candidate's instance in the top-level structure.
    201 RayQuery_CandidateInstanceIndex = rayQuery_StateScalar(rayQueryHandle: I32) -> T, "i", Reads, 5, ALL;
    /// The number that the application gave to the candidate's instance.
    202 RayQuery_CandidateInstanceID = rayQuery_StateScalar(rayQueryHandle: I32) -> T, "i", Reads, 5, ALL;
    /// Which geometry the candidate is on.
    203 RayQuery_CandidateGeometryIndex = rayQuery_StateScalar(rayQueryHandle: I32) -> T, "i", Reads, 5, ALL;
    /// Which primitive the candidate is on.
    204 RayQuery_CandidatePrimitiveIndex = rayQuery_StateScalar(rayQueryHandle: I32) -> T, "i", Reads, 5, ALL;
    /// One coordinate of the ray's origin in the candidate's object space.
    205 RayQuery_CandidateObjectRayOrigin = rayQuery_StateVector(rayQueryHandle: I32, component: I8) -> T,
        "f", Reads, 5, ALL;
    /// One coordinate of the ray's direction in the candidate's object space.
    206 RayQuery_CandidateObjectRayDirection = rayQuery_StateVector(rayQueryHandle: I32, component: I8) -> T,
        "f", Reads, 5, ALL;
    /// The position of the accepted hit's instance in the top-level structure.
    207 RayQuery_CommittedInstanceIndex = rayQuery_StateScalar(rayQueryHandle: I32) -> T, "i", Reads, 5, ALL;
    /// The number that the application gave to the accepted hit's instance.
    208 RayQuery_CommittedInstanceID = rayQuery_StateScalar(rayQueryHandle: I32) -> T, "i", Reads, 5, ALL;
    /// Which geometry the accepted hit is on.
    209 RayQuery_CommittedGeometryIndex = rayQuery_StateScalar(rayQueryHandle: I32) -> T, "i", Reads, 5, ALL;
    /// Which primitive the accepted hit is on.
    210 RayQuery_CommittedPrimitiveIndex = rayQuery_StateScalar(rayQueryHandle: I32) -> T, "i", Reads, 5, ALL;
    /// One coordinate of the ray's origin in the accepted hit's object space.
    211 RayQuery_CommittedObjectRayOrigin = rayQuery_StateVector(rayQueryHandle: I32, component: I8) -> T,
        "f", Reads, 5, ALL;
    /// One coordinate of the ray's direction in the accepted hit's object space.
    212 RayQuery_CommittedObjectRayDirection = rayQuery_StateVector(rayQueryHandle: I32, component: I8) -> T,
        "f", Reads, 5, ALL;
    /// Which geometry of the bottom-level structure was hit.
    213 GeometryIndex = geometryIndex() -> T, "i", Pure, 5, HITS;
    /// What the candidate's instance adds to the hit group's index.
    214 RayQuery_CandidateInstanceContributionToHitGroupIndex = rayQuery_StateScalar(rayQueryHandle: I32) -> T,
        "i", Reads, 5, ALL;
    /// What the accepted hit's instance adds to the hit group's index.
    215 RayQuery_CommittedInstanceContributionToHitGroupIndex = rayQuery_StateScalar(rayQueryHandle: I32) -> T,
        "i", Reads, 5, ALL;
    /// The same handle, labelled with its resource's kind and element type.
    216 AnnotateHandle = annotateHandle(res: Handle, props: ResProps) -> Handle, "", Pure, 6, ALL;
    /// A handle to the resource at register `index` of a binding, from shader model 6.6.
    217 CreateHandleFromBinding = createHandleFromBinding(bind: ResBind, index: I32, nonUniformIndex: I1) -> Handle,
        "", Pure, 6, ALL;
    /// A handle to an entry of the resource or sampler descriptor heap.
    218 CreateHandleFromHeap = createHandleFromHeap(index: I32, samplerHeap: I1, nonUniformIndex: I1) -> Handle,
        "", Pure, 6, ALL;
    /// The four bytes of a word, each widened with zeros or with its sign.
    219 Unpack4x8 = unpack4x8(unpackMode: I8, pk: I32) -> FourT, "wi", Pure, 6, ALL;
    /// Four values, each cut or clamped to a byte, in one word.
    220 Pack4x8 = pack4x8(packMode: I8, x: T, y: T, z: T, w: T) -> I32, "wi", Pure, 6, ALL;
    /// Whether this lane runs only to give its neighbours derivatives.
    221 IsHelperLane = isHelperLane() -> T, "1", Reads, 6, ALL;
    /// Whether the condition holds in some (`op` 0) or all (1) lanes of the quad.
    222 QuadVote = quadVote(cond: I1, op: I8) -> I1, "1", Writes, 7, QUADS;
    /// The unconverted bits of the four texels that bilinear filtering would blend.
    223 TextureGatherRaw = textureGatherRaw(srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32,
        coord3: F32, offset0: I32, offset1: I32) -> ResRet, "wil", Reads, 7, ALL;
    /// Compares texels of the given mip level with a reference and filters the outcomes.
    224 SampleCmpLevel = sampleCmpLevel(srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32,
        coord3: F32, offset0: I32, offset1: I32, offset2: I32, compareValue: F32, lod: F32) -> ResRet,
        "hf", Reads, 7, ALL;
    /// Writes one sample of a multisampled texel.
    225 TextureStoreSample = textureStoreSample(srv: Handle, coord0: I32, coord1: I32, coord2: I32, value0: T,
        value1: T, value2: T, value3: T, mask: I8, sampleIdx: I32) -> Void, "hfwi", Writes, 7, ALL;
    /// Reserves records in an output of a work graph's node.
    238 AllocateNodeOutputRecords = allocateNodeOutputRecords(output: NodeHandle, numRecords: I32,
        perThread: I1) -> RecordHandle, "", Writes, 8, NODE;
    /// A pointer to one of a set of node records.
    239 GetNodeRecordPtr = getNodeRecordPtr(recordhandle: RecordHandle, arrayIndex: I32) -> T, "u", Pure, 8, NODE;
    /// Adds empty records to a node's output.
    240 IncrementOutputCount = incrementOutputCount(output: NodeHandle, count: I32, perThread: I1) -> Void,
        "", Writes, 8, NODE;
    /// Hands finished output records to the next node.
    241 OutputComplete = outputComplete(output: RecordHandle) -> Void, "", Writes, 8, NODE;
    /// How many records this node was given.
    242 GetInputRecordCount = getInputRecordCount(input: RecordHandle) -> I32, "", Reads, 8, NODE;
    /// Whether this group is the last to finish with a shared input record.
    243 FinishedCrossGroupSharing = finishedCrossGroupSharing(input: RecordHandle) -> I1, "", Writes, 8, NODE;
    /// A barrier on the given kinds of memory.
    244 BarrierByMemoryType = barrierByMemoryType(memoryTypeFlags: I32, semanticFlags: I32) -> Void,
        "", NoDuplicate, 8, ALL;
    /// A barrier on one resource.
    245 BarrierByMemoryHandle = barrierByMemoryHandle(object: Handle, semanticFlags: I32) -> Void,
        "", NoDuplicate, 8, ALL;
    /// A barrier on one node record.
    246 BarrierByNodeRecordHandle = barrierByNodeRecordHandle(object: RecordHandle, semanticFlags: I32) -> Void,
        "", NoDuplicate, 8, NODE;
    /// A handle to one of a node's outputs.
    247 CreateNodeOutputHandle = createNodeOutputHandle(metadataIdx: I32) -> NodeHandle, "", Pure, 8, NODE;
    /// A handle to one output in an array of them.
    248 IndexNodeHandle = indexNodeHandle(nodeOutputHandle: NodeHandle, arrayIndex: I32) -> NodeHandle,
        "", Pure, 8, NODE;
    /// The same node handle, labelled with its properties.
    249 AnnotateNodeHandle = annotateNodeHandle(node: NodeHandle, props: NodeInfo) -> NodeHandle, "", Pure, 8, NODE;
    /// A handle to a node's input records.
    250 CreateNodeInputRecordHandle = createNodeInputRecordHandle(metadataIdx: I32) -> RecordHandle, "", Pure, 8, NODE;
    /// The same record handle, labelled with its properties.
    251 AnnotateNodeRecordHandle = annotateNodeRecordHandle(noderecord: RecordHandle,
        props: RecordInfo) -> RecordHandle, "", Pure, 8, NODE;
    /// Whether a node's output leads to a node.
    252 NodeOutputIsValid = nodeOutputIsValid(output: NodeHandle) -> I1, "", Reads, 8, NODE;
    /// How many more times this node may recurse.
    253 GetRemainingRecursionLevels = getRemainingRecursionLevels() -> I32, "", Reads, 8, NODE;
    /// Compares texels with a reference and filters the outcomes, at the level that the gradients choose.
    254 SampleCmpGrad = sampleCmpGrad(srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32,
        offset0: I32, offset1: I32, offset2: I32, compareValue: F32, ddx0: F32, ddx1: F32, ddx2: F32, ddy0: F32,
        ddy1: F32, ddy2: F32, clamp: F32) -> ResRet, "hf", Reads, 8, ALL;
    /// Compares texels with a reference and filters the outcomes, with a bias on the mip level.
    255 SampleCmpBias = sampleCmpBias(srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32,
        offset0: I32, offset1: I32, offset2: I32, compareValue: F32, bias: F32, clamp: F32) -> ResRet,
        "hf", Reads, 8, QUADS;
    /// The draw call's base vertex (`SV_StartVertexLocation`).
    256 StartVertexLocation = startVertexLocation() -> T, "i", Pure, 8, VERTEX;
    /// The draw call's first instance (`SV_StartInstanceLocation`).
    257 StartInstanceLocation = startInstanceLocation() -> T, "i", Pure, 8, VERTEX;
}
