/* Makes the command a program that, like most with windows, takes on the user's locale. */
#include <locale.h>
#include <stdlib.h>

__attribute__((constructor)) static void take_on_the_locale(void)
{
    if (!setlocale(LC_NUMERIC, "") || *localeconv()->decimal_point != ',') {
        exit(77);
    }
}
