#include "manual.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

/* Escapes what roff would take as a request, or would set as a character that no shell accepts. */
static void print_roff(const char *text, size_t length)
{
    if (length > 0 && text[0] == '.') {
        printf("\\&");
    }
    for (size_t i = 0; i < length; i++) {
        static const char special[] = "\\-'`\"~^";
        static const char *const escapes[] = {"\\e",   "\\-",   "\\(aq", "\\(ga",
                                              "\\(dq", "\\(ti", "\\(ha"};
        const char *found = strchr(special, text[i]);
        if (found) {
            printf("%s", escapes[found - special]);
        } else {
            putchar(text[i]);
        }
    }
}

static void print_text(const char *text)
{
    print_roff(text, strlen(text));
}

/* Prose is filled to the page's width; indented lines are tables or commands, and are kept. */
static void print_paragraphs(const char *text)
{
    bool verbatim = false;
    while (*text) {
        size_t length = strcspn(text, "\n");
        if (verbatim != (text[0] == ' ')) {
            verbatim = !verbatim;
            puts(verbatim ? ".EX" : ".EE");
        }
        if (length == 0) {
            printf(".PP");
        }
        print_roff(text, length);
        putchar('\n');
        text += length + (text[length] == '\n');
    }
    if (verbatim) {
        puts(".EE");
    }
}

static void print_usage(const command *chosen)
{
    printf(".SY \"tileknit %s\"\n", chosen->name);
    print_text(chosen->usage);
    puts("\n.YS");
}

static void print_option(const option_entry *entry)
{
    puts(".TP");
    if (entry->letter) {
        printf("\\fB\\-%c\\fR, ", entry->letter);
    }
    printf("\\fB\\-\\-");
    print_text(entry->name);
    printf("\\fR");
    if (entry->value) {
        printf(" \\fI");
        print_text(entry->value);
        printf("\\fR");
    }
    putchar('\n');
    print_text(entry->help);
    putchar('\n');
}

static void print_command(const command *chosen)
{
    printf(".SH TILEKNIT ");
    for (const char *letter = chosen->name; *letter; letter++) {
        putchar(toupper((unsigned char)*letter));
    }
    putchar('\n');
    print_usage(chosen);
    puts(".PP");
    print_paragraphs(chosen->about);
    const char *group = NULL;
    option_entry entry;
    for (size_t i = 0; entry_at(chosen, i, &entry); i++) {
        if (entry.group != group) {
            group = entry.group;
            printf(".SS ");
            print_text(group);
            putchar('\n');
        }
        print_option(&entry);
    }
    puts(".SS Examples");
    print_paragraphs(chosen->examples);
}

void write_man_page(void)
{
    printf(".TH TILEKNIT 1 \"\" \"tileknit %s\" \"User Commands\"\n.nh\n.ad l\n", tkn_version());
    puts(".SH NAME\ntileknit \\- " TAGLINE "\n.SH SYNOPSIS");
    for (size_t i = 0; i < command_count; i++) {
        print_usage(commands[i]);
    }
    puts(".SY \"tileknit help\"\n[COMMAND]\n.YS\n"
         ".SY \"tileknit \\-\\-version\"\n.YS\n"
         ".SH DESCRIPTION\n"
         "tileknit is an autotiler.\n"
         "A tile depends only on the terrain near it, the rules, the seed and its position.\n"
         "Warnings, errors and progress go to standard error.");
    for (size_t i = 0; i < command_count; i++) {
        printf(".TP 10\n.B %s\n", commands[i]->name);
        print_text(commands[i]->summary);
        putchar('\n');
    }
    for (size_t i = 0; i < command_count; i++) {
        print_command(commands[i]);
    }
    puts(".SH EXIT STATUS\n" EXIT_STATUSES ".\n"
         ".SH FILES\n"
         "Under the prefix that tileknit is installed in:\n"
         ".TP\n.I share/doc/tileknit\nThe manual: rulesets, layouts, map files and outputs.\n"
         ".TP\n.I share/tileknit/ruleset.schema.json\nThe JSON Schema of a ruleset.");
}
