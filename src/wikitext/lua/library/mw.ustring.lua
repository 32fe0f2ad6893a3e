return {
  byte = ustring.byte, byteoffset = ustring.byteoffset, char = ustring.char, codepoint = ustring.codepoint,
  find = ustring.find, format = ustring.format, gcodepoint = ustring.gcodepoint, gmatch = ustring.gmatch,
  gsub = ustring.gsub, isutf8 = ustring.isutf8, len = ustring.len, lower = ustring.lower, match = ustring.match,
  maxPatternLength = ustring.maxPatternLength, maxStringLength = ustring.maxStringLength, rep = ustring.rep,
  sub = ustring.sub, toNFC = ustring.toNFC, toNFD = ustring.toNFD, toNFKC = ustring.toNFKC, toNFKD = ustring.toNFKD,
  upper = ustring.upper,
}
