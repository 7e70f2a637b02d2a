# Tries every run. An oracle should be plainly right, however slow that makes it.
def max_sub_array(nums: list[int]) -> int:
    return max(sum(nums[start:end]) for end in range(1, len(nums) + 1) for start in range(end))
