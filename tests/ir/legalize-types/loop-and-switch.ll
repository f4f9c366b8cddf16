; An i3 counter wraps as it goes around a loop, and a switch sees its sign.
; CHECK: %counter = phi i32
; IN: 6
; OUT: 3 -4

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %in0 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %in, i32 0)
  %start = load i32, ptr %in0

  %first = trunc i32 %start to i3
  br label %loop
loop:
  %counter = phi i3 [ %first, %entry ], [ %next, %loop ]
  %trips = phi i32 [ 0, %entry ], [ %more, %loop ]
  %next = add i3 %counter, 3
  %more = add i32 %trips, 1
  switch i3 %next, label %loop [ i3 -1, label %done ]
done:
  %signed = sext i3 %counter to i32

  %out0 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 0)
  store i32 %more, ptr %out0
  %out1 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 1)
  store i32 %signed, ptr %out1
  ret void
}
