/* Which compiler a source gets on a target. */
#pragma once

#include "base/codec.h"
#include "toolchain/target.h"

typedef enum { CW_LANGUAGE_C, CW_LANGUAGE_CPP } CwLanguage;

/* Both go by the file's ending. */
CwLanguage cw_compiler_language_of(const char *source);
gboolean cw_compiler_is_header(const char *source);

/* C++ if any source is; this decides which compiler links. */
CwLanguage cw_compiler_link_language(const CwCodec *codec);

/* The words that start the compiler. Empty if the target's file names none for this language. */
GPtrArray *cw_compiler_command(const CwTarget *target, CwCompiler compiler, CwLanguage language);

/* Adds what tells one installed compiler from another to a cache key. */
void cw_compiler_identify(const GPtrArray *command, GChecksum *key);

/* Sets an error for a codec that does not "compile" or "link", from what the compiler printed. */
void cw_compiler_fail(GError **error, const char *step, const char *log);
