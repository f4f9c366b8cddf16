// An entry point of each stage that has signatures.
struct Point { float4 position : SV_Position; float2x2 frame : FRAME; uint tags[2] : TAG; };
struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
struct Face { bool hidden : SV_CullPrimitive; };
struct Job { float3 size; };

[shader("vertex")] Point place(Point input, uint id : SV_VertexID) { input.tags[id] = 1; return input; }

Factors factors(InputPatch<Point, 3> before, OutputPatch<Point, 3> after) { return (Factors)after[1].frame[0].x; }

[shader("hull")] [domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]
[outputcontrolpoints(3)] [patchconstantfunc("factors")]
Point hull(InputPatch<Point, 3> points, uint id : SV_OutputControlPointID) { return points[id]; }

[shader("domain")] [domain("tri")]
void divide(Factors input, OutputPatch<Point, 3> points, float3 at : SV_DomainLocation, out Point result) {
    result = points[input.inside * at.z];
}

[shader("geometry")] [maxvertexcount(2)]
void copy(line Point ends[2], inout LineStream<Point> stream) { stream.Append(ends[1]); stream.RestartStrip(); }

[shader("pixel")] void shade(Point input, out float4 colors[2] : SV_Target) {
    colors[0] = colors[1] = (float4)EvaluateAttributeAtSample(input.frame, 1);
}

[shader("amplification")] [numthreads(1, 1, 1)] void launch() { Job job = {1, 2, 3}; DispatchMesh(1, 1, 1, job); }

[shader("mesh")] [numthreads(2, 1, 1)] [outputtopology("line")]
void build(uint id : SV_GroupIndex, in payload Job job, out vertices Point points[2], out primitives Face faces[1],
           out indices uint2 lines[1]) {
    SetMeshOutputCounts(2, 1);
    points[id] = (Point)0;
    points[id].position[id] = job.size.x;
    faces[0].hidden = false;
    lines[0] = uint2(0, 1);
}
