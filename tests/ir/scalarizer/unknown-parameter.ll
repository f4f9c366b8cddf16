; PASSES: scalarizer<min-bits=16>
; ERROR: invalid Scalarizer pass parameter 'min-bits=16'

define void @empty() {
  ret void
}
