; PASSES: dixel-legalize-types

define i32 @f(i32 %x) {
  %all = insertvalue [4000000000 x i32] zeroinitializer, i32 %x, 7 ; ERROR: expansion limit
  %one = extractvalue [4000000000 x i32] %all, 8
  ret i32 %one
}
