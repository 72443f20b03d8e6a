/* Files have a decimal point, whatever locale the program that calls us has chosen. */
#ifndef KNIT_FORMATS_IO_DECIMALS_H
#define KNIT_FORMATS_IO_DECIMALS_H

#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

/* As strtod and vfprintf. */
double knit_parse_decimal(const char *text, char **end);
int knit_print_decimals(FILE *file, const char *format, va_list arguments) KNIT_PRINTF(2, 0);

typedef struct knit_decimal {
    char text[32];
} knit_decimal;

/* In the fewest digits that read back as the same number. */
knit_decimal knit_spell_decimal(double number);

#endif
