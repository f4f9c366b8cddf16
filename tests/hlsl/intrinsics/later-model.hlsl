// An operation that the target lacks is an error only if it is still there after optimization.
// ARGS: -T vs_6_0
float4 main(float4 position : P) : SV_Position {
  if (false)
    position += ddy(position);
  position += ddx(position); // ERROR: it is only for: pixel, compute
  return position + WaveMatch(position.x); // ERROR: it needs shader model 6.5
}
