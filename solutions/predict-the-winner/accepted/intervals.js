// margin[j] is the mover's lead on nums[i..j], for each i from the right.
function predictTheWinner(nums) {
  const margin = [...nums];
  for (let i = nums.length - 2; i >= 0; i--) {
    for (let j = i + 1; j < nums.length; j++) {
      margin[j] = Math.max(nums[i] - margin[j], nums[j] - margin[j - 1]);
    }
  }
  return nums.length === 0 || margin[nums.length - 1] >= 0;
}
