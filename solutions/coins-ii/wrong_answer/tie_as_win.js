// Counts a tie as a win.
function firstWillWin(values) {
  let sum = 0;
  let best = 0;
  let previous = 0;
  for (let i = values.length - 1; i >= 0; i--) {
    sum += values[i];
    [best, previous] = [sum - Math.min(best, previous), best];
  }
  return best >= sum - best;
}
