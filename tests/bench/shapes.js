// Inputs that find quadratic work. Each shape takes a size, and its large size is given beside it.

const BUFFER = 'target("dx.RawBuffer", i32, 1, 0)';
export const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");

/** A compute shader whose body turns `%id` into `%result`. */
const shader = (body, rest = "") => `target triple = "dxil-pc-shadermodel6.6-compute"
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="64,1,1" {
entry:
%out = call ${BUFFER} @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
%id = call i32 @llvm.dx.thread.id(i32 0)
%v0 = add i32 %id, 1
${body}
%slot = call ptr @llvm.dx.resource.getpointer(${BUFFER} %out, i32 %id)
store i32 %result, ptr %slot
ret void
}
${rest}
`;

const finish = (size) => `\n%result = add i32 %v${size}, 1`;

/** Blocks that all feed one phi. `body` takes the name of a block's result, and its index. */
const feedingOnePhi = (size, body, before = "") => `${before}
switch i32 %id, label %join [\n${lines(size, (i) => `i32 ${i}, label %b${i}`)}\n]
${lines(size, (i) => `b${i}:\n${body(`%r${i}`, i)}\nbr label %join`)}
join:
%result = phi i32 [ 0, %entry ]${lines(size, (i) => `, [ %r${i}, %b${i} ]`)}`;

export const SHAPES = {
  "one value, many uses": [
    100_000,
    (size) => shader(lines(size, (i) => `%v${i + 1} = xor i32 %v${i}, %id`) + finish(size)),
  ],
  "chain of blocks": [
    20_000,
    (size) =>
      shader(lines(size, (i) => `br label %b${i}\nb${i}:\n%v${i + 1} = mul i32 %v${i}, 3`) + finish(size)),
  ],
  "wide switch": [
    20_000,
    (size) =>
      shader(`switch i32 %id, label %join [\n${lines(size, (i) => `i32 ${i}, label %b${i}`)}\n]
${lines(size, (i) => `b${i}:\nbr label %join`)}
join:
%lanes = phi <2 x i32> [ zeroinitializer, %entry ]${lines(size, (i) => `, [ <i32 ${i}, i32 1>, %b${i} ]`)}
%result = extractelement <2 x i32> %lanes, i32 0`),
  ],
  "calls that split blocks before one phi": [
    50_000,
    (size) =>
      shader(
        feedingOnePhi(size, (result, i) => `${result} = call i32 @pick(ptr @word, i32 %id, i32 ${i})`),
        `@word = internal global i32 0
define internal i32 @pick(ptr %from, i32 %x, i32 %y) {
%is.less = icmp ult i32 %x, %y
br i1 %is.less, label %load, label %keep
load:
%loaded = load i32, ptr %from
ret i32 %loaded
keep:
ret i32 %y
}`,
      ),
  ],
  "loads that split blocks before one phi": [
    50_000,
    (size) =>
      shader(
        feedingOnePhi(
          size,
          (result) => `${result} = load i32, ptr %either`,
          `%local = alloca i32
store i32 %id, ptr %local
%is.first = icmp eq i32 %id, 0
%flat = addrspacecast ptr addrspace(3) @shared to ptr
%either = select i1 %is.first, ptr %local, ptr %flat`,
        ),
        "@shared = internal addrspace(3) global i32 undef",
      ),
  ],
  "chain of phis": [
    20_000,
    (size) =>
      shader(`%p0 = insertelement <2 x i32> zeroinitializer, i32 %id, i32 0\nbr label %b0\nb0:
${lines(size, (i) => `br label %b${i + 1}\nb${i + 1}:\n%p${i + 1} = phi <2 x i32> [ %p${i}, %b${i} ]`)}
%result = extractelement <2 x i32> %p${size}, i32 0`),
  ],
  "chain of addresses": [
    20_000,
    (size) =>
      shader(
        `%p0 = getelementptr [8192 x i32], ptr addrspace(3) @shared, i32 0, i32 %id
${lines(size, (i) => `%p${i + 1} = getelementptr i8, ptr addrspace(3) %p${i}, i32 ${i % 2 ? -4 : 4}\nstore i32 ${i}, ptr addrspace(3) %p${i + 1}`)}
%result = load i32, ptr addrspace(3) %p0`,
        "@shared = internal addrspace(3) global [8192 x i32] undef",
      ),
  ],
  "chain of metadata": [
    100_000,
    (size) =>
      shader(
        finish(0),
        `!llvm.ident = !{!${size}}\n!${size} = !{!"end"}\n!chain = !{!0}\n${lines(size, (i) => `!${i} = !{i32 ${i}, !${i + 1}}`)}`,
      ),
  ],
  "many functions": [
    20_000,
    (size) =>
      shader(
        lines(size, (i) => `%v${i + 1} = call i32 @f${i}(i32 %v${i})`) + finish(size),
        lines(size, (i) => `define internal i32 @f${i}(i32 %x) {\n%y = add i32 %x, ${i}\nret i32 %y\n}`),
      ),
  ],
  "huge constant array": [
    250_000,
    (size) =>
      shader(
        `%entry.at = getelementptr [${size} x i32], ptr @table, i32 0, i32 %id\n%result = load i32, ptr %entry.at`,
        `@table = internal constant [${size} x i32] [${lines(size, (i) => `${i ? "," : ""} i32 ${i}`)}]`,
      ),
  ],
};

/** What `dixel reduce` must keep of each of these. */
export const REDUCED_PATTERN = "dx.op.unaryBits";

export const REDUCED_SHAPES = {
  "many branches": [
    1000,
    (size) => {
      const work = (i) => (i === size >> 1 ? `call i32 @llvm.ctpop.i32(i32 %v${i})` : `mul i32 %v${i}, 3`);
      const branch = (i) => `%c${i} = icmp ult i32 %v${i}, ${i}
br i1 %c${i}, label %then${i}, label %else${i}
then${i}:\n%t${i} = ${work(i)}\nbr label %join${i}
else${i}:\n%e${i} = add i32 %v${i}, %id\nbr label %join${i}
join${i}:\n%v${i + 1} = phi i32 [ %t${i}, %then${i} ], [ %e${i}, %else${i} ]`;
      return shader(lines(size, branch) + finish(size));
    },
  ],
};
