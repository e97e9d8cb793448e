/* The compiler commands that turn a recipe into an ELF file. */
#pragma once

#include "toolchain/ninja.h"
#include "toolchain/recipe.h"

typedef enum {
    CW_PRODUCT_RUNNER, /* a program */
    CW_PRODUCT_TYPES,  /* a library that is only read for its debug information */
} CwProduct;

/* Adds the steps to `ninja`, and returns their outputs in order: the product is the last. */
GPtrArray *cw_plan_add(CwNinja *ninja, const CwRecipe *recipe, CwProduct product, GError **error);
