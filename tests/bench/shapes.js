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
