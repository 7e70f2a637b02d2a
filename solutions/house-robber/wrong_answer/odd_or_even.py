# Compares only the odd and even sums, so it never skips two houses in a row.
class Solution:
    def rob(self, nums: list[int]) -> int:
        return max(sum(nums[0::2]), sum(nums[1::2]))
