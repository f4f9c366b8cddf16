; Pointers in arrays within structs, through a call, a select, a phi, freeze and memory.
; IN: 1 50
; OUT: 22 4 50

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

%Spans = type { i32, { [2 x ptr], i8 } }

@table = internal constant [2 x i32] [i32 3, i32 4]

define internal %Spans @spans(ptr %first, ptr %second) {
  %one = insertvalue %Spans poison, ptr %first, 1, 0, 0
  %both = insertvalue %Spans %one, ptr %second, 1, 0, 1
  ret %Spans %both
}

define void @main() #0 {
entry:
  %local = alloca [2 x i32]
  %kept = alloca %Spans
  store [2 x i32] [i32 11, i32 22], ptr %local
  %x = call i32 @in(i32 0)
  %swaps = trunc i32 %x to i1
  %a = call %Spans @spans(ptr %local, ptr @table)
  %b = call %Spans @spans(ptr @table, ptr %local)
  %chosen = select i1 %swaps, %Spans %a, %Spans %b
  %frozen = freeze %Spans %chosen
  store %Spans %frozen, ptr %kept
  %words = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %word = call ptr @llvm.dx.resource.getpointer(%Words %words, i32 %x)
  %boxed = insertvalue { ptr, i32 } poison, ptr %word, 0
  br i1 %swaps, label %load, label %join
load:
  %loaded = load %Spans, ptr %kept
  br label %join
join:
  %spans = phi %Spans [ %loaded, %load ], [ %b, %entry ]
  %box = phi { ptr, i32 } [ %boxed, %load ], [ %boxed, %entry ]
  %pair = extractvalue %Spans %spans, 1, 0
  %p = extractvalue [2 x ptr] %pair, 0
  %q = extractvalue [2 x ptr] %pair, 1
  %p.x = getelementptr i32, ptr %p, i32 %x
  %q.x = getelementptr i32, ptr %q, i32 %x
  %first = load i32, ptr %p.x
  %second = load i32, ptr %q.x
  %r = extractvalue { ptr, i32 } %box, 0
  %third = load i32, ptr %r
  call void @out(i32 0, i32 %first)
  call void @out(i32 1, i32 %second)
  call void @out(i32 2, i32 %third)
  ret void
}

define internal i32 @in(i32 %index) {
  %buffer = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %place = call ptr @llvm.dx.resource.getpointer(%Words %buffer, i32 %index)
  %word = load i32, ptr %place
  ret i32 %word
}

define internal void @out(i32 %index, i32 %word) {
  %buffer = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %place = call ptr @llvm.dx.resource.getpointer(%Words %buffer, i32 %index)
  store i32 %word, ptr %place
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
