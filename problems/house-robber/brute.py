# Tries every set of houses with no two adjacent.
def rob(nums: list[int]) -> int:
    if not nums:
        return 0
    return max(rob(nums[1:]), nums[0] + rob(nums[2:]))
