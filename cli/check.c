#include "check_undrawn.h"
#include "cli.h"

#include "tileknit/sheets.h"

#include <json-c/json_object.h>
#include <stdio.h>

static const option seams_option = {"seams", 0, "OUT.png", "draw the pairs that line up worst"};
static const option preview_option = {"preview", 0, "OUT.png", "draw a map that uses every tile"};
static const option no_seams_option = {"no-seams", 0, NULL, "leave the pixels unchecked"};

enum { MOST_SEAMS_PRINTED = 24, MOST_UNDRAWN_PRINTED = 8 };

typedef enum { ERROR, WARNING, NOTE, SEVERITY_COUNT } severity;

static const char *const severity_names[] = {"error", "warning", "note"};
static const char *const kind_names[] = {"",    "missing",    "unreachable",
                                         "tie", "transition", "derivation"};

typedef struct report {
    const tkn_description *description;
    json_object *findings; /* NULL when printing for people */
    bool quiet;
    size_t counts[SEVERITY_COUNT];
    size_t seams;
    json_object *skipped, *undrawn;
} report;

static severity severity_of(const tkn_finding *finding)
{
    bool wrong = finding->kind == TKN_FINDING_MISSING || finding->kind == TKN_FINDING_UNREACHABLE;
    return finding->built_in ? NOTE : wrong ? ERROR : WARNING;
}

static void take_finding(void *user, const tkn_finding *finding)
{
    report *r = user;
    severity level = severity_of(finding);
    r->counts[level]++;
    if (r->findings) {
        json_object *object = json_object_new_object();
        add_json_text(object, "kind", kind_names[finding->kind]);
        add_json_text(object, "severity", severity_names[level]);
        add_json_text(object, "message", finding->message);
        json_object_object_add(
            object, "set", finding->derived ? NULL : json_of_set(r->description, &finding->set));
        json_object_object_add(object, "wanted", json_of_neighbourhood(&finding->wanted));
        json_object_object_add(object, "substitute", json_of_neighbourhood(&finding->substitute));
        json_object_object_add(object, "rule", json_of_rule(&finding->rule));
        json_object_object_add(object, "rival", json_of_rule(&finding->rival));
        json_object_array_add(r->findings, object);
    } else if (finding->derived) {
        printf("%s: %s\n", severity_names[level], finding->message);
    } else if (level != NOTE || !r->quiet) {
        printf("%s: ", severity_names[level]);
        print_set(r->description, &finding->set);
        printf(": %s%s\n", finding->message, finding->built_in ? " (as the layout was made)" : "");
        print_pictures(finding->substitute.words[0]       ? "missing"
                       : finding->kind == TKN_FINDING_TIE ? "both fit"
                                                          : "unreachable",
                       finding->wanted.picture, "substitute", finding->substitute.picture);
    }
}

static void take_seam(void *user, const tkn_seam *seam)
{
    static const char *const sides[] = {
        [TKN_LEFT] = "left", [TKN_RIGHT] = "right", [TKN_TOP] = "top", [TKN_BOTTOM] = "bottom"};
    report *r = user;
    r->counts[WARNING]++;
    if (r->findings) {
        json_object *object = json_object_new_object();
        add_json_text(object, "kind", "seam");
        add_json_text(object, "severity", severity_names[WARNING]);
        add_json_text(object, "message", seam->message);
        json_object_object_add(object, "set", json_of_set(r->description, &seam->set));
        json_object_object_add(object, "tile", json_object_new_int(tkn_tile_number(seam->tile)));
        add_json_text(object, "side", sides[seam->side]);
        json_object_object_add(object, "other", json_object_new_int(tkn_tile_number(seam->other)));
        json_object_array_add(r->findings, object);
    } else if (r->seams++ < MOST_SEAMS_PRINTED) {
        printf("%s: ", severity_names[WARNING]);
        print_set(r->description, &seam->set);
        printf(": %s\n", seam->message);
    }
}

static void take_skipped(void *user, const tkn_set_id *set, const char *why)
{
    report *r = user;
    if (r->skipped) {
        json_object *object = json_object_new_object();
        json_object_object_add(object, "set", json_of_set(r->description, set));
        add_json_text(object, "reason", why);
        json_object_array_add(r->skipped, object);
    } else if (!r->quiet) {
        printf("note: ");
        print_set(r->description, set);
        printf(": its seams are not checked: %s\n", why);
    }
}

/* Only a note, since a terrain may be a marker that the game alone reads. */
static void report_undrawn(const report *r)
{
    static bool used[TKN_ANY_TERRAIN + 1];
    mark_used_terrains(r->description, used);
    bool printing = !r->undrawn && !r->quiet;
    size_t count = 0;
    for (size_t i = 0; !used[TKN_ANY_TERRAIN] && i < r->description->terrain_count; i++) {
        const char *name = r->description->terrains[i].name;
        if (used[i + 1] || !name) {
            continue;
        }
        if (r->undrawn) {
            json_object_array_add(r->undrawn, json_object_new_string(name));
        } else if (printing && count++ < MOST_UNDRAWN_PRINTED) {
            printf("%s%s", count == 1 ? "note: no set draws " : ", ", name);
        }
    }
    if (count > MOST_UNDRAWN_PRINTED) {
        printf(" or %zu more, which --json lists", count - MOST_UNDRAWN_PRINTED);
    }
    if (count > 0) {
        printf("\n");
    }
}

static void print_summary(const report *r, const char *path, uint64_t pairs, bool passed)
{
    if (r->findings) {
        json_object *root = json_object_new_object();
        json_object_object_add(root, "ok", json_object_new_boolean(passed));
        json_object_object_add(root, "findings", json_object_get(r->findings));
        json_object_object_add(root, "pairs", json_object_new_uint64(pairs));
        json_object_object_add(root, "seams_unchecked", json_object_get(r->skipped));
        json_object_object_add(root, "undrawn", json_object_get(r->undrawn));
        print_json(root);
        return;
    }
    if (r->seams > MOST_SEAMS_PRINTED) {
        printf("and %zu more seams, which --json lists\n", r->seams - MOST_SEAMS_PRINTED);
    }
    if (!r->quiet) {
        if (pairs > 0) {
            printf("compared the edges of %llu pairs of tiles\n", (unsigned long long)pairs);
        }
        printf("%s: %zu error%s, %zu warning%s\n", path, r->counts[ERROR],
               r->counts[ERROR] == 1 ? "" : "s", r->counts[WARNING],
               r->counts[WARNING] == 1 ? "" : "s");
    }
}

static int run(const arguments *given)
{
    console screen;
    open_console(&screen, given);
    bool json = option_text(given, &json_option) != NULL;
    rules_options rules;
    tkn_art_check_options art = {.struct_size = sizeof art,
                                 .visit = take_seam,
                                 .skip = take_skipped,
                                 .preview_only = option_text(given, &no_seams_option) != NULL,
                                 .seams = option_text(given, &seams_option),
                                 .preview = option_text(given, &preview_option),
                                 .reporter = &screen.reporter};
    if ((given->plain.count + option_words(given, &rules_option)->count != 1 &&
         !usage_error(given, "check takes one ruleset or sheet")) ||
        (art.seams && art.preview_only &&
         !usage_error(given, "--seams draws what --no-seams leaves out")) ||
        !option_numbers(given, &scale_option, 1, 1, 64, &art.scale) ||
        !parse_rules_options(given, &screen.reporter, &rules)) {
        return EXIT_USAGE;
    }
    const char *path =
        given->plain.count ? given->plain.words[0] : option_text(given, &rules_option);
    tkn_error error = {0};
    tkn_ruleset *ruleset = tkn_ruleset_load(path, &rules.options, &error);
    if (!ruleset) {
        return close_console(&screen, &error);
    }
    report r = {.description = tkn_ruleset_description(ruleset),
                .findings = json ? json_object_new_array() : NULL,
                .skipped = json ? json_object_new_array() : NULL,
                .undrawn = json ? json_object_new_array() : NULL,
                .quiet = screen.quiet,
                .counts = {[WARNING] = screen.warnings}};
    tkn_check_rules(tkn_ruleset_rules(ruleset), take_finding, &r);
    report_undrawn(&r);
    /* The pictures are wanted most when there are warnings. */
    bool strict = screen.strict;
    screen.strict = false;
    art.user = &r;
    tkn_art_summary summary;
    bool done = tkn_check_art(ruleset, &art, &summary, &error) == TKN_OK;
    tkn_ruleset_free(ruleset);
    bool passed = r.counts[ERROR] == 0 && (!strict || r.counts[WARNING] == 0);
    if (done) {
        print_summary(&r, path, summary.pairs, passed);
    }
    json_object_put(r.findings);
    json_object_put(r.skipped);
    json_object_put(r.undrawn);
    return !done ? close_console(&screen, &error) : passed ? EXIT_DONE : EXIT_BAD_INPUT;
}

static const option *const options[] = {
    &rules_option, &seams_option,  &no_seams_option, &preview_option, &scale_option, &json_option,
    &set_option,   &strict_option, &quiet_option,    &help_option,    NULL};

const command check_command = {
    .name = "check",
    .usage = "RULES [OPTIONS]",
    .summary = "List missing tiles, ambiguous rules, and art that does not line up",
    .about = "Lists masks without art and rules that can never win, which are errors, and\n"
             "ties between rules, Wang colours that cannot meet and tiles whose pixels do\n"
             "not line up, which are warnings. A note names terrains that no set draws.\n"
             "The exit status is 1 if there is an error or, with --strict, a warning.\n",
    .examples = "  tileknit check island.knit.json\n"
                "  tileknit check grass.png --seams seams.png --preview map.png\n"
                "  tileknit check grass.png --layout godot-blob-12x4 --tile-size 16 --json\n",
    .groups = {{"Options", options}, {"For a bare PNG sheet", sheet_options}},
    .run = run,
};
