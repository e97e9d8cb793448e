#include "explain/describe.h"

#include "explain/exhibit.h"
#include "peer/death.h"

CwPeerSet cw_describe_targets(const CwLab *lab, const CwBlame *blame)
{
    CwPeerSet others = cw_exhibit_peers(blame) & ~blame->peers;

    return !blame->absolute && others != 0 && cw_peer_in(blame->peers, lab->cluster->reference)
               ? others
               : blame->peers;
}

/* "8 bytes on x86_64, s390x but 4 bytes on armhf", from groups that are all located; or NULL. */
static char *list_measures(const CwFinding *finding, gboolean offsets)
{
    g_autoptr(GString) text = g_string_new(NULL);
    guint measures = 0;

    for (guint i = 0; i < finding->groups->len; i++) {
        const CwGroup *group = finding->groups->pdata[i];
        gsize measure = offsets ? group->offset : group->size;
        g_autoptr(GString) names = g_string_new(NULL);
        gboolean told = !group->located;

        for (guint j = 0; j < finding->groups->len; j++) {
            const CwGroup *other = finding->groups->pdata[j];
            g_autofree char *list =
                other->label ? g_strdup(other->label) : g_strjoinv(", ", other->targets);

            if (other->located && (offsets ? other->offset : other->size) == measure) {
                told |= j < i;
                g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "", list);
            }
        }
        if (told)
            continue;
        g_string_append(text, (const char *[]){ "", " but ", " and " }[MIN(measures, 2)]);
        measures++;
        g_string_append_printf(text, offsets ? "at byte %zu" : "%zu", measure);
        g_string_append_printf(text, "%s %s %s",
                               offsets        ? ""
                               : measure == 1 ? " byte"
                                              : " bytes",
                               group->label ? "in the" : "on", names->str);
    }
    return measures > 1 ? g_string_free(g_steal_pointer(&text), FALSE) : NULL;
}

static char *summarise_layout(const CwBlame *blame, const CwFinding *finding, const char *where)
{
    gboolean trailing = blame->remark == CW_REMARK_TRAILING;
    g_autofree char *measures = list_measures(finding, blame->kind == CW_KIND_PADDING && !trailing);

    if (!measures)
        return g_strdup_printf(
            "%s %s", blame->kind == CW_KIND_SIZE ? "has another size" : "is padded differently",
            where);
    if (trailing)
        return g_strconcat("is followed by padding of ", measures, NULL);
    return g_strconcat(blame->field ? "is " : "has a length, checksum or constant that is ",
                       measures, NULL);
}

static const char *verb_of(const CwBlame *blame, CwSide side)
{
    static const char *const verbs[CW_KIND_COUNT][3] = {
        [CW_KIND_BYTE_ORDER] = { "is written in the wrong byte order",
                                 "is read in the wrong byte order",
                                 "is read and written in the wrong byte order" },
        [CW_KIND_BIT_ORDER] = { "has its bits written elsewhere",
                                "has its bits read from elsewhere", "has its bits elsewhere" },
        [CW_KIND_SIGNEDNESS] = { "is written with another sign extension",
                                 "is read with another sign extension",
                                 "is sign-extended differently" },
        [CW_KIND_FLOAT_FORMAT] = { "is written in another floating-point format",
                                   "is read in another floating-point format",
                                   "travels in another floating-point format" },
        [CW_KIND_RANGE] = { "cannot be sent in full", "cannot be received in full",
                            "cannot carry its full range" },
        [CW_KIND_DROPPED] = { "loses elements when it is encoded",
                              "loses elements when it is decoded", "loses elements" },
        [CW_KIND_VALUE] = { "is written differently", "is read differently",
                            "travels differently" },
        [CW_KIND_REJECTED] = { "is refused by the encoder", "is refused by the decoder",
                               "is refused" },
        [CW_KIND_CRASH] = { "crashes the encoder", "crashes the decoder", "crashes the codec" },
        [CW_KIND_HANG] = { "hangs the encoder", "hangs the decoder", "hangs the codec" },
    };

    switch (blame->remark) {
    case CW_REMARK_CHECKSUM:
        if (blame->field)
            return "enters a checksum differently";
        return blame->kind == CW_KIND_BYTE_ORDER ? "has its checksum in another byte order"
                                                 : "gets another checksum";
    case CW_REMARK_CANNOT_HOLD:
        return blame->origin ? "has a value that does not fit its type"
                             : "has values that do not fit its type";
    case CW_REMARK_UNREAD:
        return "is not read to its end";
    case CW_REMARK_ACCEPTS_BAD:
        return "is accepted although a vector forbids it";
    case CW_REMARK_TAINT:
        return "damages memory or leaves state behind, so that a later case dies";
    case CW_REMARK_MISALIGNS:
        return "has a length that misaligns a later load or store, which crashes the codec";
    case CW_REMARK_OUT_OF_DOMAIN:
        return "is outside the codec's domain, and ends up differently";
    default:
        break;
    }
    if (blame->kind == CW_KIND_UNINITIALISED)
        return blame->field ? "is sent with stale memory in or beside it"
                            : "is sent with stale memory";
    if (!blame->field && blame->kind == CW_KIND_BYTE_ORDER)
        return "has a length or constant in another byte order";
    return verbs[blame->kind][side - 1];
}

static CwPeerSet peers_lacking(const CwLab *lab, const CwShape *field)
{
    CwPeerSet lacking = 0;

    CW_EACH_PEER (peer, field ? lab->peers : 0)
        lacking |= field->placements[peer].present ? 0 : cw_peer_bit(peer);
    return lacking;
}

/* A refusal is told of those that refuse, whether or not they are the ones that differ. */
static CwPeerSet subjects_of(const CwLab *lab, const CwBlame *blame)
{
    const CwAnswer *answers = blame->reading ? blame->reading->answers : NULL;

    if (blame->trial && blame->side & CW_SIDE_ENCODE)
        answers = blame->trial->encodings;
    else if (blame->trial && blame->trial->readings[blame->pivot])
        answers = blame->trial->readings[blame->pivot]->answers;

    CwPeerSet refusing = answers && blame->kind == CW_KIND_REJECTED && !blame->remark
                             ? cw_answers_with(answers, lab->peers, CW_REFUSED)
                             : 0;
    return refusing != 0 ? refusing : cw_describe_targets(lab, blame);
}

static char *summarise(const CwLab *lab, const CwBlame *blame, const CwFinding *finding)
{
    CwPeerSet subjects = subjects_of(lab, blame);
    CwPeerSet lacking = peers_lacking(lab, blame->field);
    g_autofree char *names =
        cw_cluster_list(lab->cluster, lacking & blame->peers ? lacking : subjects);
    g_autofree char *where =
        subjects == lab->peers && blame->absolute && blame->remark != CW_REMARK_CANNOT_HOLD &&
                (subjects & (subjects - 1)) != 0
            ? g_strdup("on every target, so the codec is at fault and not an architecture")
            : g_strconcat("on ", names, NULL);

    if (lacking != 0 && cw_peer_in(lacking, blame->pivot) != ((lacking & blame->peers) != 0)) {
        g_autofree char *list = cw_cluster_list(lab->cluster, lacking);

        return g_strdup_printf("is no member on %s, and changes the message where it is one", list);
    }
    if ((blame->kind == CW_KIND_SIZE || blame->kind == CW_KIND_PADDING) &&
        blame->remark != CW_REMARK_UNREAD)
        return summarise_layout(blame, finding, where);
    return g_strconcat(verb_of(blame, finding->side), " ", where, NULL);
}

static const char *advice_for_remark(const CwBlame *blame)
{
    switch (blame->remark) {
    case CW_REMARK_CHECKSUM:
        return "sum the encoded bytes as unsigned, not the host's memory, and store the sum in a "
               "fixed order";
    case CW_REMARK_CANNOT_HOLD:
        return "give the member a fixed width, or have decoders refuse what does not fit";
    case CW_REMARK_UNREAD:
        return "the rest of the frame is unchecked; decode it, or return the whole length if it "
               "may be ignored";
    case CW_REMARK_ACCEPTS_BAD:
        return "have the decoder check what this vector breaks, and return -1";
    case CW_REMARK_TAINT:
        return "look for a write past an allocation, a second free, or static state; "
               "AddressSanitizer finds the first two";
    case CW_REMARK_OUT_OF_DOMAIN:
        return "converting a float that does not fit is undefined; have the encoder refuse or "
               "clamp it";
    default:
        return NULL;
    }
}

/* How the example of a crash ends on the first peer that dies of it; or NULL. */
static GBytes *death_of(const CwBlame *blame)
{
    CW_EACH_PEER (peer, blame->kind == CW_KIND_CRASH ? blame->peers : 0) {
        const CwAnswer *answer = blame->trial ? cw_trial_death(blame->trial, peer) : NULL;

        if (blame->reading)
            answer = &blame->reading->answers[peer];
        if (answer && answer->outcome == CW_DIED)
            return answer->payload;
    }
    return NULL;
}

static char *advise(const CwLab *lab, const CwBlame *blame)
{
    static const char *const advice[CW_KIND_COUNT] = {
        [CW_KIND_SIZE] = "give it a fixed width on the wire, not that of long, size_t or time_t",
        [CW_KIND_BYTE_ORDER] =
            "convert it exactly once, at its own width, between host order and the wire's",
        [CW_KIND_PADDING] = "a struct is copied whole, and ABIs align its members differently; "
                            "write them one by one",
        [CW_KIND_BIT_ORDER] = "the order of bit-fields and of bits in an array of long is the "
                              "ABI's; place them with shifts and masks",
        [CW_KIND_SIGNEDNESS] = "plain char is signed on some targets only, and long extends "
                               "differently; convert through a fixed-width type",
        [CW_KIND_FLOAT_FORMAT] =
            "long double has five formats; convert it to one IEEE format for the wire",
        [CW_KIND_RANGE] = "the value passes through a type that is narrower there, such as long or "
                          "size_t; use a fixed-width one",
        [CW_KIND_UNINITIALISED] =
            "zero the buffer or struct before filling it, or write its members one by one",
        [CW_KIND_DROPPED] =
            "check how the list's count is converted, and that every element is visited",
        [CW_KIND_VALUE] = "look for a host constant, an undefined conversion, or a format that "
                          "does not match its type",
        [CW_KIND_REJECTED] = "look at what the codec checks before it refuses",
        [CW_KIND_CRASH] = "give the codec this case in a debugger; if it is no valid message, have "
                          "the codec refuse it",
        [CW_KIND_HANG] = "look for a loop whose end depends on a width or a sign; if it is only "
                         "slow, raise --timeout",
    };
    const CwShape *field = blame->field;
    GBytes *death = death_of(blame);

    if (advice_for_remark(blame))
        return g_strdup(advice_for_remark(blame));
    if (death && cw_death_is_misaligned(death))
        return g_strdup(
            "a number is loaded or stored through a misaligned pointer; copy it with memcpy");
    if (death && cw_death_read(death).manner != CW_DIED_SIGNAL)
        return g_strdup("a codec must return, stay within its buffers, and refuse a value with -1");
    if (peers_lacking(lab, field) != 0)
        return g_strdup("send a new member only to peers that know it, or accept the break with a "
                        "new protocol version");
    if (field && field->by_place && (blame->kind == CW_KIND_VALUE || blame->kind == CW_KIND_RANGE))
        return g_strdup(
            "its constants are other numbers there; map them to numbers of the protocol's own");
    if (field && field->uneven && field->kind == CW_SHAPE_INTEGER && blame->kind == CW_KIND_SIZE)
        return g_strdup_printf(
            "%s has another width there; give the field a fixed width on the wire",
            field->type_name);
    if (field && blame->kind == CW_KIND_BYTE_ORDER &&
        (field->kind == CW_SHAPE_ADDRESS || field->flavour == CW_FLAVOUR_IP ||
         field->order != CW_ORDER_HOST))
        return g_strdup_printf(
            "%s is already in a fixed order in memory; copy its bytes without converting them",
            field->type_name);
    if (blame->kind == CW_KIND_REJECTED && blame->reading && blame->absolute)
        return g_strdup("check that the suite's framing and ids fit these bytes, and that they are "
                        "of this codec's version");
    return g_strdup(advice[blame->kind]);
}

/*
 * Members of one name and type share their fault, in whichever struct. So do all addresses, all
 * members of a type that is too narrow, and the bit-fields of one struct.
 */
static char *root_of(const CwLab *lab, const CwBlame *blame)
{
    const CwShape *field = blame->field;

    if (!field)
        return g_strdup_printf("%u %s", blame->remark,
                               blame->kind == CW_KIND_SIZE || blame->kind == CW_KIND_BYTE_ORDER ||
                                       blame->remark == CW_REMARK_CHECKSUM
                                   ? ""
                                   : lab->message->name);
    if (field->kind == CW_SHAPE_ADDRESS ||
        (blame->remark == CW_REMARK_CANNOT_HOLD && blame->severity == CW_SEVERITY_WARNING))
        return g_strdup_printf("%u %s", blame->remark,
                               field->kind == CW_SHAPE_ADDRESS ? "address" : field->type_name);
    if (blame->kind == CW_KIND_BIT_ORDER &&
        field->placements[cw_shape_first_peer(field)].bit_size > 0)
        return g_strdup(field->owner);

    CwDeath death = death_of(blame) ? cw_death_read(death_of(blame)) : (CwDeath){ 0 };
    return g_strdup_printf("%s %s %u %u %u", field->type_name, field->member, blame->remark,
                           death.manner, death.code);
}

CwFinding *cw_describe(CwLab *lab, CwBlame *blame)
{
    CwFinding *finding = cw_finding_new(blame->kind, lab->message->name, cw_blame_field(blame));
    g_autofree char *root = root_of(lab, blame);

    cw_exhibit_prepare(lab, blame);
    finding->severity = blame->severity;
    finding->side = blame->side;
    finding->count = blame->count;
    finding->file = g_strdup(blame->field ? blame->field->file : lab->message->file);
    finding->line = blame->field ? blame->field->line : lab->message->line;
    finding->origin = g_strdup(blame->origin);
    CW_EACH_PEER (peer, cw_describe_targets(lab, blame))
        cw_targets_add(&finding->targets, cw_cluster_peer(lab->cluster, peer)->name);
    cw_finding_set_cause(finding, root);
    cw_exhibit_show(lab, blame, finding);
    finding->summary = summarise(lab, blame, finding);
    finding->hint = advise(lab, blame);
    return finding;
}
