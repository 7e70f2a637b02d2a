n = int(input())
a = list(map(int, input().split()))
longest: list[int] = []
for last in a:
    longest.append(1 + max((own for own, value in zip(longest, a, strict=False) if value < last), default=0))
print(max(longest))
