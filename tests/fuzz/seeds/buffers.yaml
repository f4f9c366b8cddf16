---
Shaders:
  - Stage: Compute
    Entry: main
    DispatchSize: [2, 1, 1]
Buffers:
  - Name: Data
    Format: Int32
    Stride: 4
    Data: [ 9, -9, 0x9,
            9 ]  # a comment
  - { Name: Wanted, Format: Hex32, Data: [0, 1, 2, 3] }
  - Name: "Halves"
    Format: Float16
    Channels: 2
    ArraySize: 2
    Data:
      - [0x3c00, 0x7e00]
      - [0, 0x8000]
  - Name: Floats
    Format: Float32
    Data: [1.5, -inf, nan, 1e-3]
  - Name: Filled
    Format: Float64
    FillSize: 16
    FillValue: 2.5
Results:
  - Result: exact
    Rule: BufferExact
    Actual: Data
    Expected: Wanted
  - { Result: near, Rule: BufferFloatULP, ULPT: 2, DenormMode: Any, Actual: Floats, Expected: Floats }
  - { Result: close, Rule: BufferFloatEpsilon, Epsilon: 0.01, Actual: Filled, Expected: Filled }
DescriptorSets:
  - Resources:
    - Name: Data
      Kind: RWStructuredBuffer
      DirectXBinding: { Register: 0, Space: 0 }
    - Name: Halves
      Kind: Buffer
      DirectXBinding:
        Register: 1
        Space: 2
...
