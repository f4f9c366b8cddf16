// IN: 3 4 0 1
// OUT: 5 3 -4 0 -1 -3 1 4 0 16 16 9
RWStructuredBuffer<int> In : register(u0);
RWStructuredBuffer<int> Out : register(u1);

[numthreads(1, 1, 1)]
void main() {
  float2 v = float2(In[0], In[1]), up = float2(In[2], In[3]);
  Out[0] = length(v);
  Out[1] = reflect(v, up).x;
  Out[2] = reflect(v, up).y;
  Out[3] = any(refract(up.yx, up, 2));
  Out[4] = refract(-up, up, 0.5).y;
  Out[5] = faceforward(v, up, up).x;
  Out[6] = lit(v.y, -v.x, 2).x;
  Out[7] = lit(v.y, -v.x, 2).y;
  Out[8] = lit(v.y, -v.x, 2).z;
  Out[9] = lit(v.x, v.y, 2).z;
  Out[10] = dst(v.xyxy, v.xyxy).y;
  Out[11] = cross(float3(v, 0), float3(0, v.x, 0)).z;
}
