// Assigning to a flat cast writes the first leaves of what is cast, and keeps the others.
// IN: 7 8
// OUT: 7 8 3 4 7 8 7 14 15 8 1 8 7
RWStructuredBuffer<int> In : register(u0);
RWStructuredBuffer<int> Out : register(u1);
struct Three { int3 v; };
struct Five { int first; int4 rest; };
int changed(int copy[4], int two[2]) { (int[2])copy = two; return copy[1]; }
[numthreads(1, 1, 1)]
void main() {
  int four[4] = { 1, 2, 3, 4 }, kept[4] = { 1, 2, 3, 4 }, two[2] = { In[0], In[1] };
  (int[2])four = two;
  for (int i = 0; i < 4; i++) Out[i] = four[i];
  Five five = { 11, 12, 13, 14, 15 };
  Three three = { In[0], In[1], In[0] };
  (Three)five = three;
  Out[4] = five.first;
  for (int j = 0; j < 4; j++) Out[5 + j] = five.rest[j];
  Out[9] = changed(kept, two); Out[10] = kept[0];
  (int2)two = ((int2)two).yx;
  Out[11] = two[0]; Out[12] = two[1];
}
