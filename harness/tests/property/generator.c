#include "property/generator.h"

enum { MOST_FAULTS = 2, DEEPEST = 2 };

typedef struct {
    GRand *random;
    GString *out;
    guint32 number;
    const char *order;
    guint names; /* given so far */
    GArray *planted;
} Generator;

/* The parts of one struct's code. */
typedef struct {
    GString *members, *put, *get, *release, *annotations;
} Code;

static gboolean chance(const Generator *generator, int percent)
{
    return g_rand_int_range(generator->random, 0, 100) < percent;
}

static guint pick(const Generator *generator, guint count)
{
    return (guint)g_rand_int_range(generator->random, 0, (gint32)count);
}

static void append_piece(GString *out, const char *piece, const char *field, const char *order)
{
    g_autoptr(GString) text = g_string_new(piece);

    g_string_replace(text, "$", field, 0);
    g_string_replace(text, "@", order, 0);
    g_string_append(out, text->str);
}

/* How to send an element, with any fault already chosen. */
typedef struct {
    char *declaration, *put, *get, *release;
} Element;

static void clear_element(Element *element)
{
    g_free(element->declaration);
    g_free(element->put);
    g_free(element->get);
    g_free(element->release);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Element, clear_element)

static Element make_leaf(Generator *generator, const char *path, gboolean is_faulty)
{
    const CwFieldRecipe *recipe = NULL;

    do
        recipe = &cw_field_recipes[pick(generator, cw_field_recipe_count)];
    while (is_faulty && !recipe->fault);

    guint sides =
        recipe->both_sides || !recipe->bad_put || !recipe->bad_get ? 0 : pick(generator, 4);
    gboolean bad_put = is_faulty && recipe->bad_put && sides != 1;
    gboolean bad_get = is_faulty && recipe->bad_get && sides != 2;

    if (is_faulty) {
        CwPlanted planted = { g_strdup(path), recipe,
                              !bad_get   ? "encoder"
                              : !bad_put ? "decoder"
                                         : "both",
                              FALSE };

        g_array_append_val(generator->planted, planted);
    }
    return (Element){ g_strdup(recipe->declaration),
                      g_strdup(bad_put ? recipe->bad_put : recipe->put),
                      g_strdup(bad_get ? recipe->bad_get : recipe->get),
                      g_strdup(recipe->allocates ? "free($);" : "") };
}

static char *write_struct(Generator *generator, const char *prefix, guint depth, guint faults);

static Element make_element(Generator *generator, const char *path, guint depth, gboolean is_faulty)
{
    if (depth >= DEEPEST || !chance(generator, 15))
        return make_leaf(generator, path, is_faulty);

    g_autofree char *prefix = g_strconcat(path, ".", NULL);
    g_autofree char *tag = write_struct(generator, prefix, depth + 1, is_faulty ? 1 : 0);

    return (Element){ g_strdup_printf("struct %s $", tag), g_strdup_printf("put_%s(c, &$);", tag),
                      g_strdup_printf("get_%s(c, &$);", tag),
                      g_strdup_printf("release_%s(&$);", tag) };
}

static void add_member(const Code *code, const Element *element, const char *declarator)
{
    g_string_append(code->members, "    ");
    append_piece(code->members, element->declaration, declarator, "");
    g_string_append(code->members, ";\n");
}

/* `loop` is the head of a for or if statement, or "". */
static void add_uses(const Code *code, const Element *element, const char *loop, const char *field,
                     const char *order)
{
    GString *const outs[] = { code->put, code->get, code->release };
    const char *const pieces[] = { element->put, element->get, element->release };

    for (gsize i = 0; i < G_N_ELEMENTS(outs); i++) {
        if (!*pieces[i])
            continue;
        g_string_append_printf(outs[i], "    %s{ ", loop);
        append_piece(outs[i], pieces[i], field, order);
        g_string_append(outs[i], " }\n");
    }
}

/* `path` is the list's. */
static void add_faulty_count(Generator *generator, const Code *code, const char *name,
                             const char *path)
{
    const CwFieldRecipe *recipe = &cw_count_recipes[pick(generator, cw_count_recipe_count)];
    g_auto(Element) element = { g_strdup(recipe->declaration), g_strdup(recipe->bad_put),
                                g_strdup(recipe->bad_get), g_strdup("") };
    g_autofree char *count = g_strconcat(name, "_count", NULL);
    g_autofree char *field = g_strconcat("m->", count, NULL);
    CwPlanted planted = { g_strdup(path), recipe, "both", TRUE };

    g_array_append_val(generator->planted, planted);
    add_member(code, &element, count);
    add_uses(code, &element, "", field, generator->order);
}

static void add_sound_count(Generator *generator, const Code *code, const char *name)
{
    guint size = 1U << pick(generator, 3);

    g_string_append_printf(code->members, "    uint%u_t %s_count;\n", size * 8, name);
    g_string_append_printf(code->put, "    put(c, m->%s_count, %u, %s);\n", name, size,
                           generator->order);
    g_string_append_printf(code->get, "    m->%s_count = get(c, %u, %s);\n", name, size,
                           generator->order);
}

static void add_bound(const Code *code, const char *tag, const char *name, gboolean is_inline)
{
    g_string_append_printf(code->annotations, "CW_COUNT(struct %s, %s, %s_count);\n", tag, name,
                           name);
    if (is_inline)
        append_piece(code->get, "    need(c, m->$_count <= 4);\n", name, "");
    else
        append_piece(code->get, "    m->$ = get_room(c, m->$_count, sizeof *m->$);\n", name, "");
    append_piece(code->get, "    if (c->failed) m->$_count = 0;\n", name, "");
}

static void add_field(Generator *generator, const Code *code, const char *tag, const char *prefix,
                      guint depth, gboolean is_faulty)
{
    enum { SINGLE, FIXED_ARRAY, INLINE_LIST, POINTED_LIST };
    static const char *const declarators[] = { "$", "$[3]", "$[4]", "(*$)" };
    g_autofree char *name = g_strdup_printf("f%u", ++generator->names);
    g_autofree char *path = g_strconcat(prefix, name, NULL);
    gboolean in_count = is_faulty && chance(generator, 8);
    g_auto(Element) element = make_element(generator, path, depth, is_faulty && !in_count);
    guint form = in_count ? INLINE_LIST + pick(generator, 2)
                 : chance(generator, 75) || g_str_equal(element.declaration, "char $")
                     ? SINGLE
                     : 1 + pick(generator, 3);
    const char *order = chance(generator, 90)   ? generator->order
                        : chance(generator, 50) ? "BIG"
                                                : "LITTLE";
    g_autoptr(GString) declarator = g_string_new(NULL);
    g_autoptr(GString) loop = g_string_new(NULL);
    g_autofree char *field = g_strconcat("m->", name, form == SINGLE ? "" : "[i]", NULL);

    if (in_count)
        add_faulty_count(generator, code, name, path);
    else if (form >= INLINE_LIST)
        add_sound_count(generator, code, name);
    if (form >= INLINE_LIST)
        add_bound(code, tag, name, form == INLINE_LIST);
    if (form != SINGLE)
        append_piece(loop,
                     form == FIXED_ARRAY ? "for (size_t i = 0; i < 3; i++) "
                                         : "for (size_t i = 0; i < m->$_count; i++) ",
                     name, "");
    append_piece(declarator, declarators[form], name, "");
    add_member(code, &element, declarator->str);
    add_uses(code, &element, loop->str, field, order);
    if (form == POINTED_LIST)
        append_piece(code->release, "    free(m->$);\n", name, "");
}

/* A tag, and a union of two members. */
static void add_union(Generator *generator, const Code *code, const char *tag, const char *prefix,
                      guint depth, gboolean is_faulty)
{
    g_autofree char *name = g_strdup_printf("f%u", ++generator->names);
    guint faulty_arm = is_faulty ? 1 + pick(generator, 2) : 0;

    append_piece(code->members, "    uint8_t $_tag;\n    union {\n", name, "");
    append_piece(code->put,
                 "    need(c, m->$_tag == 1 || m->$_tag == 2); put(c, m->$_tag, 1, BIG);\n", name,
                 "");
    append_piece(code->get,
                 "    m->$_tag = get(c, 1, BIG); need(c, m->$_tag == 1 || m->$_tag == 2);\n", name,
                 "");
    for (guint arm = 1; arm <= 2; arm++) {
        g_autofree char *member = g_strdup_printf("arm%u", arm);
        g_autofree char *path = g_strconcat(prefix, name, ".", member, NULL);
        g_autofree char *field = g_strconcat("m->", name, ".", member, NULL);
        g_autofree char *condition = g_strdup_printf("if (m->%s_tag == %u) ", name, arm);
        g_auto(Element) element = make_element(generator, path, depth, arm == faulty_arm);

        add_member(code, &element, member);
        add_uses(code, &element, condition, field, generator->order);
        g_string_append_printf(code->annotations, "CW_CASE(struct %s, %s.%s, %s_tag, %u);\n", tag,
                               name, member, name, arm);
    }
    append_piece(code->members, "    } $;\n", name, "");
}

/* Returns its tag. */
static char *write_struct(Generator *generator, const char *prefix, guint depth, guint faults)
{
    char *tag = g_strdup_printf("m%u_%u", generator->number, ++generator->names);
    g_autoptr(GString) members = g_string_new(NULL);
    g_autoptr(GString) put = g_string_new(NULL);
    g_autoptr(GString) get = g_string_new(NULL);
    g_autoptr(GString) release = g_string_new(NULL);
    g_autoptr(GString) annotations = g_string_new(NULL);
    const Code code = { members, put, get, release, annotations };

    for (guint left = 2 + pick(generator, depth == 0 ? 7 : 3); left > 0; left--) {
        gboolean is_faulty = pick(generator, left) < faults;

        faults -= is_faulty ? 1 : 0;
        if (chance(generator, 6))
            add_union(generator, &code, tag, prefix, depth, is_faulty);
        else
            add_field(generator, &code, tag, prefix, depth, is_faulty);
    }
    g_string_append_printf(generator->out,
                           "\nstruct %s {\n%s};\n%s"
                           "\nstatic void put_%s(struct cursor *c, const struct %s *m)\n{\n%s}\n"
                           "\nstatic void get_%s(struct cursor *c, struct %s *m)\n{\n%s}\n"
                           "\nstatic void release_%s(struct %s *m)\n{\n%s}\n",
                           tag, members->str, annotations->str, tag, tag, put->str, tag, tag,
                           get->str, tag, tag, release->str);
    return tag;
}

/* A frame is an optional length, an optional magic number, the fields and an optional checksum. */
static void write_envelope(Generator *generator, const char *tag)
{
    static const guint sizes[] = { 0, 0, 2, 4 };
    static const char text[] =
        "\nstatic long encode_$(const struct $ *m, void *wire, size_t capacity)\n{\n"
        "    struct cursor frame = { wire, 0, capacity, false }, head = frame, *c = &frame;\n"
        "    take(c, LENGTH);\n    put(c, 0xc0de, MAGIC, @);\n    put_$(c, m);\n"
        "    put(c, checksum(c, LENGTH, c->at, FACTOR), SUM, @);\n"
        "    need(c, LENGTH != 2 || c->at <= 0xffff);\n    put(&head, c->at, LENGTH, @);\n"
        "    return c->failed ? -1 : (long)c->at;\n}\n"
        "\nstatic long decode_$(struct $ *m, const void *wire, size_t length)\n{\n"
        "    struct cursor frame = { (uint8_t *)wire, 0, length, false }, *c = &frame;\n"
        "    uint64_t total = get(c, LENGTH, @);\n"
        "    need(c, MAGIC == 0 || get(c, MAGIC, @) == 0xc0de);\n    get_$(c, m);\n"
        "    uint64_t sum = checksum(c, LENGTH, c->at, FACTOR) & ((1ULL << 8 * SUM) - 1);\n"
        "    need(c, get(c, SUM, @) == sum && (LENGTH == 0 || total == c->at));\n"
        "    if (c->failed)\n        release_$(m);\n"
        "    return c->failed ? -1 : (long)c->at;\n}\n";
    const char *const names[] = { "LENGTH", "MAGIC", "SUM", "FACTOR" };
    guint values[G_N_ELEMENTS(names)];
    g_autoptr(GString) code = g_string_new(NULL);

    values[0] = sizes[pick(generator, G_N_ELEMENTS(sizes))];
    values[1] = chance(generator, 30) ? 2 : 0;
    values[2] = sizes[pick(generator, G_N_ELEMENTS(sizes))];
    values[3] = chance(generator, 50) ? 1 : 16777619;
    append_piece(code, text, tag, generator->order);
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *value = g_strdup_printf("%u", values[i]);

        g_string_replace(code, names[i], value, 0);
    }
    g_string_append_printf(generator->out, "%s\nCW_MESSAGE(m%u, ", code->str, generator->number);
    append_piece(generator->out, "struct $, encode_$, decode_$, .release = release_$);\n", tag, "");
}

static void clear_planted(gpointer planted)
{
    g_free(((CwPlanted *)planted)->field);
}

GArray *cw_generator_write(GString *out, guint32 number)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(number);
    Generator generator = { .random = random,
                            .out = out,
                            .number = number,
                            .planted = g_array_new(FALSE, FALSE, sizeof(CwPlanted)) };

    g_array_set_clear_func(generator.planted, clear_planted);
    generator.order = chance(&generator, 65) ? "BIG" : "LITTLE";

    g_autofree char *tag = write_struct(&generator, "", 0, pick(&generator, MOST_FAULTS + 1));

    write_envelope(&generator, tag);
    return generator.planted;
}
