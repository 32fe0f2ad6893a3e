local bit32 = {}
local RANGE = 2 ^ 32

local function unsigned(value)
  return math.floor(tonumber(value) or error("bad argument to bit32 (number expected, got " .. type(value) .. ")", 3))
    % RANGE
end

local function both(left, right)
  local result, bit = 0, 1
  while left > 0 and right > 0 do
    local left_bit, right_bit = left % 2, right % 2
    result = result + bit * left_bit * right_bit
    left, right, bit = (left - left_bit) / 2, (right - right_bit) / 2, bit * 2
  end
  return result
end

local function folding(start, combine)
  return function(...)
    local result = start
    for index = 1, select("#", ...) do
      result = combine(result, unsigned((select(index, ...))))
    end
    return result
  end
end

bit32.band = folding(RANGE - 1, both)
bit32.bor = folding(0, function(left, right) return left + right - both(left, right) end)
bit32.bxor = folding(0, function(left, right) return left + right - 2 * both(left, right) end)

function bit32.btest(...) return bit32.band(...) ~= 0 end
function bit32.bnot(value) return RANGE - 1 - unsigned(value) end
function bit32.rshift(value, count) return bit32.lshift(value, -count) end
function bit32.rrotate(value, count) return bit32.lrotate(value, -count) end

function bit32.lshift(value, count)
  return math.abs(count) < 32 and math.floor(unsigned(value) * 2 ^ math.floor(count)) % RANGE or 0
end

function bit32.arshift(value, count)
  local is_negative = unsigned(value) >= RANGE / 2 and count > 0
  return is_negative and bit32.bnot(bit32.rshift(bit32.bnot(value), count)) or bit32.rshift(value, count)
end

function bit32.lrotate(value, count)
  return bit32.lshift(value, count % 32) + bit32.rshift(value, 32 - count % 32)
end

function bit32.extract(value, field, width)
  width = width or 1
  if field < 0 or width < 1 or field + width > 32 then
    error("trying to access non-existent bits", 2)
  end
  return bit32.rshift(value, field) % 2 ^ width
end

function bit32.replace(value, bits, field, width)
  return unsigned(value) + (unsigned(bits) % 2 ^ (width or 1) - bit32.extract(value, field, width)) * 2 ^ field
end

return bit32
