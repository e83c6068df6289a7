// Letters three pixels wide and five high. Each digit is a row, and its three bits are the row's pixels.

export const FONT = {
  A: "25755", B: "65656", C: "34443", D: "65556", E: "74647", F: "74644",
  G: "34553", H: "55755", I: "72227", J: "11152", K: "55655", L: "44447",
  M: "57755", N: "65555", O: "25552", P: "65644", Q: "25563", R: "65655",
  S: "34216", T: "72222", U: "55557", V: "55552", W: "55775", X: "55255",
  Y: "55222", Z: "71247",
  0: "75557", 1: "26227", 2: "71747", 3: "71317", 4: "55711",
  5: "74717", 6: "74757", 7: "71122", 8: "75757", 9: "75717",
  " ": "00000", ".": "00002", ",": "00024", ":": "02020", "!": "22202",
  "?": "61202", "-": "00700", "+": "02720", "/": "11244", "%": "51245",
  "<": "12421", ">": "42124", "(": "12221", ")": "42224", "=": "07070",
  "'": "22000",
};

const ROWS = ["...", "..#", ".#.", ".##", "#..", "#.#", "##.", "###"];

/** One digit of a letter as its three pixels: 5 is "#.#". */
export const spell = (digit) => ROWS[digit];

/** The width of a text in pixels: three a letter, and one between letters. */
export const textWidth = (text) => Math.max(0, text.length * 4 - 1);
