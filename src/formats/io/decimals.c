#include "formats/io/decimals.h"

#include <locale.h>
#include <stdlib.h>

/* For this thread alone, until the result is given to restore_locale. */
static locale_t use_c_locale(void)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return plain ? uselocale(plain) : plain;
}

static void restore_locale(locale_t before)
{
    if (before) {
        freelocale(uselocale(before));
    }
}

double knit_parse_decimal(const char *text, char **end)
{
    locale_t before = use_c_locale();
    double number = strtod(text, end);
    restore_locale(before);
    return number;
}

int knit_print_decimals(FILE *file, const char *format, va_list arguments)
{
    locale_t before = use_c_locale();
    int length = vfprintf(file, format, arguments);
    restore_locale(before);
    return length;
}

knit_decimal knit_spell_decimal(double number)
{
    locale_t before = use_c_locale();
    knit_decimal spelt;
    int digits = 15;
    do {
        snprintf(spelt.text, sizeof spelt.text, "%.*g", digits, number);
    } while (digits++ < 17 && strtod(spelt.text, NULL) != number);
    restore_locale(before);
    return spelt;
}
