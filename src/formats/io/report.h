#ifndef KNIT_FORMATS_IO_REPORT_H
#define KNIT_FORMATS_IO_REPORT_H

#include "base/error.h"
#include "tileknit/tools.h"

void knit_warn(const tkn_reporter *reporter, const char *format, ...) KNIT_PRINTF(2, 3);
void knit_note(const tkn_reporter *reporter, const char *format, ...) KNIT_PRINTF(2, 3);

/* False, with the error set, if the caller asks to stop. */
bool knit_progress(const tkn_reporter *reporter, const char *task, int64_t done, int64_t total,
                   tkn_error *error);

#endif
