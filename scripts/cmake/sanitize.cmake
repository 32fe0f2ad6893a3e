# Unoptimised and with precompiled headers, so that both sanitizer builds fit in CI's time limit.
if(WIKICRAWL_SANITIZE STREQUAL address)
  # char is unsigned on Arm, so these tests cover that too. The check of vptrs needs a pipe, which no worker may open.
  add_compile_options(-fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all -funsigned-char
    -fno-sanitize=vptr -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
else()
  add_compile_options(-fsanitize=${WIKICRAWL_SANITIZE})
  add_link_options(-fsanitize=${WIKICRAWL_SANITIZE})
endif()
add_compile_options(-gline-tables-only -Wno-missing-designated-field-initializers -Wno-deprecated-declarations)
