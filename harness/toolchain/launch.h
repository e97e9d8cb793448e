/* Starting a target's program, having checked that it can start. */
#pragma once

#include "toolchain/recipe.h"

/*
 * The arguments that start `program`. Fails, naming the file, if the emulator,
 * the program, its loader or a library is missing or is for another machine.
 */
GStrv cw_launch_arguments(const CwRecipe *recipe, const char *program, GError **error);

/* The whole environment to start it in. */
GStrv cw_launch_environment(const CwRecipe *recipe);

/* Fails, naming the file, if one that the recipe links with is for another machine. */
gboolean cw_launch_check_libraries(const CwRecipe *recipe, GError **error);
