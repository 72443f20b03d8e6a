#include "formats/io/report.h"

static void KNIT_PRINTF(3, 0)
    send(void (*receive)(void *, const char *), void *user, const char *format, va_list arguments)
{
    char message[2048] = "";
    knit_append_list(message, sizeof message, format, arguments);
    receive(user, message);
}

void knit_warn(const tkn_reporter *reporter, const char *format, ...)
{
    if (reporter && reporter->warn) {
        va_list arguments;
        va_start(arguments, format);
        send(reporter->warn, reporter->user, format, arguments);
        va_end(arguments);
    }
}

void knit_note(const tkn_reporter *reporter, const char *format, ...)
{
    if (reporter && reporter->note) {
        va_list arguments;
        va_start(arguments, format);
        send(reporter->note, reporter->user, format, arguments);
        va_end(arguments);
    }
}

bool knit_progress(const tkn_reporter *reporter, const char *task, int64_t done, int64_t total,
                   tkn_error *error)
{
    return !reporter || !reporter->progress ||
           reporter->progress(reporter->user, task, (uint64_t)done, (uint64_t)total) ||
           KNIT_FAIL(error, TKN_ERROR_CANCELED, "stopped; nothing was written");
}
