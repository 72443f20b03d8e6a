/* Serves the page and its calls on loopback, to whoever has the printed address. */
#include "server.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <microhttpd.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

/* The usual port keeps the browser's store of unsaved work from one run to the next. */
enum { USUAL_PORT = 7683, TOKEN_LENGTH = 32, MAX_BODY = 128 << 20, IDLE_SECONDS = 60 };

extern char **environ;

typedef struct server {
    project *opened;
    unsigned port;
    char token[TOKEN_LENGTH + 1];
} server;

typedef struct upload {
    size_t size, expected;
    char body[];
} upload;

static volatile sig_atomic_t stopping;

static enum MHD_Result send_bytes(struct MHD_Connection *connection, unsigned status,
                                  const char *type, const void *bytes, size_t size,
                                  enum MHD_ResponseMemoryMode mode)
{
    static const char *const headers[][2] = {
        {"Cache-Control", "no-store"},
        {"Referrer-Policy", "same-origin"},
        {"X-Content-Type-Options", "nosniff"},
        {"Cross-Origin-Resource-Policy", "same-origin"},
        {"Content-Security-Policy",
         "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'; "
         "form-action 'none'; frame-ancestors 'none'"}};
    struct MHD_Response *response = MHD_create_response_from_buffer(size, (void *)bytes, mode);
    if (!response) {
        return MHD_NO;
    }
    MHD_add_response_header(response, "Content-Type", type);
    for (size_t i = 0; i < COUNT(headers); i++) {
        MHD_add_response_header(response, headers[i][0], headers[i][1]);
    }
    enum MHD_Result result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result send_text(struct MHD_Connection *connection, unsigned status,
                                 const char *text)
{
    return send_bytes(connection, status, "text/plain; charset=utf-8", text, strlen(text),
                      MHD_RESPMEM_PERSISTENT);
}

static enum MHD_Result send_page(struct MHD_Connection *connection, const char *name)
{
    static const char *const types[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".js", "text/javascript"},
                                           {".css", "text/css"},
                                           {".svg", "image/svg+xml"}};
    for (const built_file *file = page_files; file->name; file++) {
        for (size_t i = 0; i < COUNT(types); i++) {
            if (strcmp(file->name, *name ? name : "index.html") == 0 &&
                strcmp(strrchr(file->name, '.'), types[i][0]) == 0) {
                return send_bytes(connection, MHD_HTTP_OK, types[i][1], file->bytes, file->size,
                                  MHD_RESPMEM_PERSISTENT);
            }
        }
    }
    return send_text(connection, MHD_HTTP_NOT_FOUND, "The editor has no such page.\n");
}

static const char *header(struct MHD_Connection *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

/* Any other name could be a site that has pointed itself at this machine. */
static bool is_our_address(const server *s, const char *scheme, const char *given)
{
    static const char *const hosts[] = {"127.0.0.1", "localhost"};
    for (size_t i = 0; given && i < COUNT(hosts); i++) {
        char ours[40];
        snprintf(ours, sizeof ours, s->port == 80 ? "%s%s" : "%s%s:%u", scheme, hosts[i], s->port);
        if (strcmp(given, ours) == 0) {
            return true;
        }
    }
    return false;
}

/* What follows the token; NULL without it. How long this takes does not tell how much was right. */
static const char *after_token(const server *s, const char *url)
{
    if (strlen(url) < TOKEN_LENGTH + 2) {
        return NULL;
    }
    int difference = (url[0] ^ '/') | (url[TOKEN_LENGTH + 1] ^ '/');
    for (size_t i = 0; i < TOKEN_LENGTH; i++) {
        difference |= url[i + 1] ^ s->token[i];
    }
    return difference ? NULL : url + TOKEN_LENGTH + 2;
}

static enum MHD_Result begin_request(const server *s, struct MHD_Connection *connection,
                                     const char *name, const char *method, void **state)
{
    bool posted = strcmp(method, "POST") == 0;
    const char *origin = header(connection, "Origin");
    if (!is_our_address(s, "", header(connection, "Host")) ||
        ((origin || posted) && !is_our_address(s, "http://", origin))) {
        return send_text(connection, MHD_HTTP_FORBIDDEN, "The editor answers only its own page.\n");
    }
    if (!name) {
        return send_text(connection, MHD_HTTP_FORBIDDEN,
                         "Use the whole address that `tileknit edit` printed.\n");
    }
    if (!posted) {
        return strcmp(method, "GET") == 0
                   ? send_page(connection, name)
                   : send_text(connection, MHD_HTTP_METHOD_NOT_ALLOWED, "Use GET or POST.\n");
    }
    const char *length = header(connection, "Content-Length");
    if (!length || header(connection, "Transfer-Encoding")) {
        return send_text(connection, MHD_HTTP_LENGTH_REQUIRED, "A call must state its length.\n");
    }
    unsigned long long expected = strtoull(length, NULL, 10);
    if (expected > MAX_BODY) {
        return send_text(connection, MHD_HTTP_CONTENT_TOO_LARGE,
                         "That is more than the editor's limit of 128 MB.\n");
    }
    upload *taken = *state = calloc(1, sizeof *taken + (size_t)expected + 1);
    if (taken) {
        taken->expected = (size_t)expected;
    }
    return taken ? MHD_YES : MHD_NO;
}

static enum MHD_Result handle(void *user, struct MHD_Connection *connection, const char *url,
                              const char *method, const char *version, const char *data,
                              size_t *size, void **state)
{
    (void)version;
    const server *s = user;
    const char *name = after_token(s, url);
    upload *taken = *state;
    if (!taken) {
        return begin_request(s, connection, name, method, state);
    }
    if (*size > taken->expected - taken->size || !name) {
        return MHD_NO;
    }
    if (*size > 0) {
        memcpy(taken->body + taken->size, data, *size);
        taken->size += *size;
        *size = 0;
        return MHD_YES;
    }
    size_t reply_size = 0;
    char *reply = answer_call(s->opened, name, taken->body, taken->size, &reply_size);
    return reply ? send_bytes(connection, MHD_HTTP_OK, "application/octet-stream", reply,
                              reply_size, MHD_RESPMEM_MUST_FREE)
                 : send_text(connection, MHD_HTTP_BAD_REQUEST, "The editor has no such call.\n");
}

static void end_request(void *user, struct MHD_Connection *connection, void **state,
                        enum MHD_RequestTerminationCode why)
{
    (void)user;
    (void)connection;
    (void)why;
    free(*state);
    *state = NULL;
}

static struct MHD_Daemon *listen_on(server *s, int32_t port)
{
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    return MHD_start_daemon(MHD_NO_FLAG, (uint16_t)port, NULL, NULL, handle, s,
                            MHD_OPTION_SOCK_ADDR, &address, MHD_OPTION_NOTIFY_COMPLETED,
                            end_request, NULL, MHD_OPTION_CONNECTION_TIMEOUT,
                            (unsigned)IDLE_SECONDS, MHD_OPTION_END);
}

static void open_in_browser(char *address)
{
#ifdef __APPLE__
    char *words[] = {"open", address, NULL};
#else
    char *words[] = {"xdg-open", address, NULL};
#endif
    /* In a group of its own, so that Ctrl-C here does not close the user's browser. */
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    pid_t child = 0;
    int failure = posix_spawnp(&child, words[0], NULL, &attributes, words, environ);
    posix_spawnattr_destroy(&attributes);
    if (failure) {
        fprintf(stderr, "tileknit: cannot run %s (%s), so open that address yourself\n", words[0],
                strerror(failure));
    }
}

static void stop(int number)
{
    stopping = number;
}

bool serve(project *opened, int32_t port, bool open_browser, tkn_error *error)
{
    server s = {.opened = opened};
    unsigned char secret[TOKEN_LENGTH / 2];
    if (getentropy(secret, sizeof secret) != 0) {
        return refuse(error, "cannot make a token: %s", strerror(errno));
    }
    for (size_t i = 0; i < sizeof secret; i++) {
        snprintf(s.token + 2 * i, 3, "%02x", secret[i]);
    }
    struct MHD_Daemon *daemon = listen_on(&s, port < 0 ? USUAL_PORT : port);
    daemon = !daemon && port < 0 ? listen_on(&s, 0) : daemon;
    if (!daemon) {
        return refuse(error, "cannot listen on port %d: %s; try --port 0", port, strerror(errno));
    }
    s.port = MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
    begin_writing();
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT(signals); i++) {
        sigaction(signals[i], &(struct sigaction){.sa_handler = stop, .sa_flags = SA_RESTART},
                  NULL);
    }
    char address[80];
    snprintf(address, sizeof address, "http://127.0.0.1:%u/%s/", s.port, s.token);
    printf("%s\n", address);
    fflush(stdout);
    fprintf(stderr, "The editor is at that address. Ctrl-C stops it.\n");
    if (open_browser) {
        open_in_browser(address);
    }
    while (!stopping) {
        MHD_run_wait(daemon, 200);
    }
    MHD_stop_daemon(daemon);
    return true;
}
