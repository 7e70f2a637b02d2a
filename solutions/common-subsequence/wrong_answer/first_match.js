// Matches each letter of a to its next place in b, even when that skips better matches.
function longestCommon(a, b) {
  let common = "";
  let from = 0;
  for (const letter of a) {
    const at = b.indexOf(letter, from);
    if (at !== -1) {
      common += letter;
      from = at + 1;
    }
  }
  return common;
}
