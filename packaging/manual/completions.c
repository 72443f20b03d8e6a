/* Each script completes commands, their options, layout names and files. */
#include "manual.h"

#include <stdio.h>
#include <string.h>

static void print_command_names(void)
{
    for (size_t i = 0; i < command_count; i++) {
        printf("%s%s", i ? " " : "", commands[i]->name);
    }
}

static void print_layout_names(void)
{
    for (size_t i = 0; tkn_layout_at(i); i++) {
        printf("%s%s", i ? " " : "", tkn_layout_at(i)->name);
    }
}

static bool takes_layout_name(const command *chosen)
{
    return chosen == &layouts_command;
}

/* For use between single quotes. Each of `special` gets a backslash. */
static void print_quoted(const char *text, const char *special)
{
    for (; *text; text++) {
        if (*text == '\'') {
            printf("'\\''");
        } else {
            printf("%s%c", strchr(special, *text) ? "\\" : "", *text);
        }
    }
}

static void print_bash_options(const command *chosen, const char *variable, value_kind kind)
{
    printf("        %s=' ", variable);
    option_entry entry;
    for (size_t i = 0; entry_at(chosen, i, &entry); i++) {
        if (entry.kind == kind) {
            printf("--%s ", entry.name);
            if (entry.letter) {
                printf("-%c ", entry.letter);
            }
        }
    }
    puts("'");
}

void write_bash_completion(void)
{
    printf("# Completes tileknit's arguments in bash.\n"
           "# shellcheck shell=bash\n"
           "_tileknit() {\n"
           "    local word=$2 before=$3 offers='' plain='' switches typed files layout\n"
           "    local commands='");
    print_command_names();
    printf("'\n    local layouts='");
    print_layout_names();
    puts("'\n    case ${COMP_WORDS[1]} in");
    for (size_t i = 0; i < command_count; i++) {
        printf("    %s)\n", commands[i]->name);
        print_bash_options(commands[i], "switches", VALUE_NONE);
        print_bash_options(commands[i], "typed", VALUE_TYPED);
        print_bash_options(commands[i], "files", VALUE_FILE);
        print_bash_options(commands[i], "layout", VALUE_LAYOUT);
        printf("%s        ;;\n", takes_layout_name(commands[i]) ? "        plain=$layouts\n" : "");
    }
    puts("    esac\n"
         "    # bash splits --option=value into three words.\n"
         "    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}\n"
         "    if ((COMP_CWORD == 1)); then\n"
         "        offers=\"$commands help --help --version\"\n"
         "    elif [[ ${COMP_WORDS[1]} == help ]]; then\n"
         "        offers=$commands\n"
         "    elif [[ $layout == *\" $before \"* ]]; then\n"
         "        offers=$layouts\n"
         "    elif [[ $typed == *\" $before \"* ]]; then\n"
         "        offers=''\n"
         "    elif [[ $word == -* ]]; then\n"
         "        offers=$switches$typed$files$layout\n"
         "    else\n"
         "        [[ $files == *\" $before \"* ]] || offers=$plain\n"
         "        # With nothing to offer, bash falls back on file names.\n"
         "        compopt -o default 2>/dev/null\n"
         "    fi\n"
         "    # shellcheck disable=SC2207 # no offer holds a space, and bash 3 has no mapfile\n"
         "    COMPREPLY=($(compgen -W \"$offers\" -- \"$word\"))\n"
         "}\n"
         "complete -F _tileknit tileknit");
}

static void print_zsh_option(const option_entry *entry)
{
    static const char *const actions[] = {
        [VALUE_TYPED] = " ", [VALUE_FILE] = "_files", [VALUE_LAYOUT] = "_tileknit_layouts"};
    /* The star keeps an option on offer, since any may be given again. */
    printf("            '*'");
    if (entry->letter) {
        printf("{-%c%s,", entry->letter, entry->value ? "+" : "");
    }
    printf("--%s%s%s'[", entry->name, entry->value ? "=" : "", entry->letter ? "}" : "");
    print_quoted(entry->help, "\\[]:");
    putchar(']');
    if (entry->value) {
        putchar(':');
        print_quoted(entry->value, "\\:");
        printf(":%s", actions[entry->kind]);
    }
    puts("' \\");
}

void write_zsh_completion(void)
{
    printf("#compdef tileknit\n\n_tileknit_layouts() {\n    compadd \"$@\" -- ");
    print_layout_names();
    puts("\n}\n\n_tileknit() {\n    local -a subcommands=(");
    for (size_t i = 0; i < command_count; i++) {
        printf("        '%s:", commands[i]->name);
        print_quoted(commands[i]->summary, "\\");
        puts("'");
    }
    puts("    )\n"
         "    if ((CURRENT == 2)); then\n"
         "        subcommands+=('help:Show the help of a command')\n"
         "        [[ $PREFIX == -* ]] && subcommands=('--help:Show help' '--version:Show the "
         "version')\n"
         "        _describe command subcommands\n"
         "        return\n"
         "    fi\n"
         "    shift words\n"
         "    ((CURRENT--))\n"
         "    case $words[1] in\n"
         "    help)\n"
         "        _describe command subcommands\n"
         "        ;;");
    for (size_t i = 0; i < command_count; i++) {
        printf("    %s)\n        _arguments -s \\\n", commands[i]->name);
        option_entry entry;
        for (size_t j = 0; entry_at(commands[i], j, &entry); j++) {
            print_zsh_option(&entry);
        }
        printf("            '*:file:%s'\n        ;;\n",
               takes_layout_name(commands[i])
                   ? "_alternative layouts\\:layout\\:_tileknit_layouts files\\:file\\:_files"
                   : "_files");
    }
    puts("    esac\n}\n\n_tileknit \"$@\"");
}

static void print_fish_option(const command *chosen, const option_entry *entry)
{
    static const char *const values[] = {[VALUE_NONE] = "",
                                         [VALUE_TYPED] = " -x",
                                         [VALUE_FILE] = " -r -F",
                                         [VALUE_LAYOUT] = " -x -a \"$layouts\""};
    printf("complete -c tileknit -n '__tileknit_runs %s' -l %s", chosen->name, entry->name);
    if (entry->letter) {
        printf(" -s %c", entry->letter);
    }
    printf("%s -d '", values[entry->kind]);
    print_quoted(entry->help, "\\");
    puts("'");
}

void write_fish_completion(void)
{
    printf("# Completes tileknit's arguments in fish.\n"
           "function __tileknit_runs\n"
           "    set -l words (commandline -opc)\n"
           "    contains -- \"$words[2]\" $argv\n"
           "end\n\n"
           "set -l layouts ");
    print_layout_names();
    puts("\ncomplete -c tileknit -n '__tileknit_runs \"\"' -f -a help -d 'Show the help of a "
         "command'\n"
         "complete -c tileknit -n '__tileknit_runs \"\"' -l help -d 'Show help'\n"
         "complete -c tileknit -n '__tileknit_runs \"\"' -l version -d 'Show the version'");
    for (size_t i = 0; i < command_count; i++) {
        const command *chosen = commands[i];
        printf("\ncomplete -c tileknit -n '__tileknit_runs \"\" help' -f -a %s -d '", chosen->name);
        print_quoted(chosen->summary, "\\");
        puts("'");
        if (takes_layout_name(chosen)) {
            printf("complete -c tileknit -n '__tileknit_runs %s' -a \"$layouts\"\n", chosen->name);
        }
        option_entry entry;
        for (size_t j = 0; entry_at(chosen, j, &entry); j++) {
            print_fish_option(chosen, &entry);
        }
    }
}
