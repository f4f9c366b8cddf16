// A definition belongs to the declaration with the same parameters, however they are spelt.
// IN: 1
// OUT: 2 3 20 30 5 6
RWStructuredBuffer<int> In : register(u0);
RWStructuredBuffer<int> Out : register(u1);
static const int THREE = 3;
template <typename T> struct Box { T held; };
template <typename T> int lanes(vector<T, 2> v);
template <typename T> int lanes(vector<T, THREE> v);
template <typename T> int length_of(T a[2]);
template <typename T> int length_of(T a[3]);
template <typename T> int boxed(Box<int> b, T x);
template <typename T> int boxed(Box<float> b, T x);
[numthreads(1, 1, 1)]
void main() {
  int two[2] = { 0, 0 }, three[3] = { 0, 0, 0 };
  Out[0] = lanes((int2)In[0]); Out[1] = lanes((int3)In[0]);
  Out[2] = length_of(two); Out[3] = length_of(three);
  Out[4] = boxed((Box<int>)0, In[0]); Out[5] = boxed((Box<float>)0, In[0]);
}
template <typename U> int lanes(vector<U, 3> v) { return 3; }
template <typename U> int lanes(vector<U, 1 + 1> v) { return 2; }
template <typename U> int length_of(U a[THREE]) { return 30; }
template <typename U> int length_of(U a[2]) { return 20; }
template <typename U> int boxed(Box<float> b, U x) { return 6; }
template <typename U> int boxed(Box<int> b, U x) { return 5; }
