-- Returns the modules "bit" and "hex" of luabit, which came before bit32.
local bit32 = library.bit32()

local function whole(number)
  if number % 1 ~= 0 then
    error("trying to use bitwise operation on non-integer!", 3)
  end
  return number
end

local function of_two(operation)
  return function(left, right) return operation(whole(left), whole(right)) end
end

local bit = {
  band = of_two(bit32.band), bor = of_two(bit32.bor), bxor = of_two(bit32.bxor), bxor2 = of_two(bit32.bxor),
  blshift = of_two(bit32.lshift), blogic_rshift = of_two(bit32.rshift),
  bnot = function(number) return bit32.bnot(whole(number)) end,
  brshift = function(number, count) return (number < 0 and bit32.arshift or bit32.rshift)(whole(number), count) end,
}

-- The lowest comes first.
function bit.tobits(number)
  local bits, rest = {}, whole(number) < 0 and bit32.bor(number) or number
  while rest > 0 do
    bits[#bits + 1], rest = rest % 2, math.floor(rest / 2)
  end
  return bits
end

function bit.tonumb(bits)
  local number = 0
  for index = #bits, 1, -1 do
    number = 2 * number + bits[index]
  end
  return number
end

local hex = {
  to_hex = function(number) return ("0x%X"):format(whole(number) < 0 and bit32.bor(number) or number) end,
  to_dec = function(text) return text:find("^0[xX]%x+$") and tonumber(text) or error("wrong hex format", 2) end,
}

return { bit = bit, hex = hex }
