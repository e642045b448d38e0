local IMAGES <const> = 40
local N <const> = 100
local KERNEL <const> = {{1, 2, 1}, {2, 4, 2}, {1, 2, 1}}

local function black_image()
  local image = {}
  for i = 1, N do
    local row = {}
    for j = 1, N do row[j] = 0 end
    image[i] = row
  end
  return image
end

-- The border stays black.
local function blur(image)
  local blurred = black_image()
  for i = 2, N - 1 do
    for j = 2, N - 1 do
      local total = 0
      for a = 1, 3 do
        for b = 1, 3 do total = total + KERNEL[a][b] * image[i + a - 2][j + b - 2] end
      end
      blurred[i][j] = total // 16
    end
  end
  return blurred
end

local seed, histogram = 255, {0, 0, 0, 0}
for _ = 1, IMAGES do
  local image = black_image()
  for i = 1, N do
    for j = 1, N do
      seed = seed * 48271 % 2147483647
      image[i][j] = seed % 256
    end
  end
  image = blur(image)
  for _, row in ipairs(image) do
    for _, pixel in ipairs(row) do
      local class = pixel // 64 + 1
      histogram[class] = histogram[class] + 1
    end
  end
end
print(histogram[1] .. " " .. histogram[2] .. " " .. histogram[3] .. " " .. histogram[4])
