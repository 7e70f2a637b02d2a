// Searches the amounts breadth first, so each is first reached with the fewest coins.
function coinChange(coins, amount) {
  const fewest = new Array(amount + 1).fill(-1);
  fewest[0] = 0;
  const queue = [0];
  for (const paid of queue) {
    for (const coin of coins) {
      const next = paid + coin;
      if (next <= amount && fewest[next] === -1) {
        fewest[next] = fewest[paid] + 1;
        queue.push(next);
      }
    }
  }
  return fewest[amount];
}
