#include "cli.h"

#include <json-c/json_object.h>
#include <stdio.h>

typedef enum { ERROR, WARNING, NOTE, SEVERITY_COUNT } severity;

static const char *const severity_names[] = {"error", "warning", "note"};
static const char *const kind_names[] = {"", "missing", "unreachable", "tie", "transition"};

typedef struct report {
    const tkn_description *description;
    json_object *findings; /* NULL when printing for people */
    bool quiet;
    size_t counts[SEVERITY_COUNT];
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
        json_object_object_add(object, "set", json_of_set(r->description, &finding->set));
        json_object_object_add(object, "wanted", json_of_neighbourhood(&finding->wanted));
        json_object_object_add(object, "substitute", json_of_neighbourhood(&finding->substitute));
        json_object_object_add(object, "rule", json_of_rule(&finding->rule));
        json_object_object_add(object, "rival", json_of_rule(&finding->rival));
        json_object_array_add(r->findings, object);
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

static int run(const arguments *given)
{
    console screen;
    open_console(&screen, given);
    bool json = option_text(given, &json_option) != NULL;
    rules_options rules;
    if ((given->plain.count + option_words(given, &rules_option)->count != 1 &&
         !usage_error(given, "check takes one ruleset or sheet")) ||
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
                .quiet = screen.quiet,
                .counts = {[WARNING] = screen.warnings}};
    tkn_check(tkn_ruleset_rules(ruleset), take_finding, &r);
    tkn_ruleset_free(ruleset);
    bool passed = r.counts[ERROR] == 0 && (!screen.strict || r.counts[WARNING] == 0);
    if (json) {
        json_object *root = json_object_new_object();
        json_object_object_add(root, "ok", json_object_new_boolean(passed));
        json_object_object_add(root, "findings", r.findings);
        print_json(root);
    } else if (!screen.quiet) {
        printf("%s: %zu error%s, %zu warning%s\n", path, r.counts[ERROR],
               r.counts[ERROR] == 1 ? "" : "s", r.counts[WARNING],
               r.counts[WARNING] == 1 ? "" : "s");
    }
    return passed ? EXIT_DONE : EXIT_BAD_INPUT;
}

static const option *const options[] = {&rules_option, &json_option, &set_option, &strict_option,
                                        &quiet_option, &help_option, NULL};

const command check_command = {
    .name = "check",
    .usage = "RULES [OPTIONS]",
    .summary = "List what a set of rules lacks, or leaves ambiguous",
    .about = "Lists masks without art and rules that can never win, which are errors, and\n"
             "ties between rules and Wang colours that cannot meet, which are warnings.\n"
             "The exit status is 1 if there is an error or, with --strict, a warning.\n",
    .examples = "  tileknit check island.knit.json\n"
                "  tileknit check grass.png --layout godot-blob-12x4 --tile-size 16 --json\n",
    .groups = {{"Options", options}, {"For a bare PNG sheet", sheet_options}},
    .run = run,
};
