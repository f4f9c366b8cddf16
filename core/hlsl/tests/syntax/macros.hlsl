#ifndef AGAIN
#define AGAIN
#include "self.hlsl"
#else
#pragma once
#define JOIN(a, b) a##b
#define SLOT(kind, number) register(JOIN(kind, number))
#define CALL(name, ...) name(0, ## __VA_ARGS__)
#define TEXT(words) #words
#if defined(JOIN) && (3 << 2) / 4 == 3 ? __has_include(<self.hlsl>) : 0
#line 40 "other.hlsl"
RWBuffer<float> results : SLOT(u, 1);
#elif __HLSL_VERSION < 2021
#error too old
#endif
_Pragma(TEXT(pack_matrix(row_major)))
[numthreads(1, 1, \
            1)]
void main() { results[__COUNTER__] = CALL(max, __LINE__); /* done */ }
#undef JOIN
#endif
