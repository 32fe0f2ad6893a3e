local algorithms = {
  "md5", "sha1", "sha224", "sha256", "sha384", "sha512/224", "sha512/256", "sha512", "sha3-224", "sha3-256",
  "sha3-384", "sha3-512", "xxh32", "xxh64", "xxh3",
}

return {
  listAlgorithms = function() return copy_of(algorithms) end,
  hashValue = function(algorithm, value)
    check_type("hashValue", 1, algorithm, "string")
    check_type("hashValue", 2, value, "string")
    for _, known in ipairs(algorithms) do
      if known == algorithm then
        return host.hash(algorithm, value)
      end
    end
    error("Unknown hashing algorithm: " .. algorithm, 2)
  end,
}
