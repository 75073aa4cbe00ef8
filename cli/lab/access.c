#include "lab/access.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static bool make_secret(char secret[SECRET_LETTERS + 1])
{
    unsigned char bytes[SECRET_LETTERS / 2];
    if (getentropy(bytes, sizeof bytes) != 0)
        return false;
    for (size_t i = 0; i < sizeof bytes; i++)
        snprintf(secret + 2 * i, 3, "%02x", bytes[i]);
    return true;
}

bool access_open(Access *access, Error *error)
{
    return (make_secret(access->token) && make_secret(access->ticket)) ||
           fail(error, "cannot make a random token: %s", strerror(errno));
}

/* With any port, since a forwarded one may differ. */
static bool has_name(const char *host, const char *name)
{
    if (strncmp(host, name, strlen(name)) != 0)
        return false;
    const char *port = host + strlen(name);
    return !*port || (*port == ':' && !port[1 + strspn(port + 1, "0123456789")]);
}

bool access_is_local(const char *host, const char *origin)
{
    return host && (has_name(host, "127.0.0.1") || has_name(host, "localhost")) &&
           (!origin || strcmp(origin, string_format("http://%s", host).text) == 0);
}

/* It takes the same time however many letters are right. */
const char *access_unlock(const char *secret, const char *path)
{
    if (strlen(path) < SECRET_LETTERS + 2 || path[0] != '/' || path[SECRET_LETTERS + 1] != '/')
        return NULL;
    int difference = 0;
    for (int i = 0; i < SECRET_LETTERS; i++)
        difference |= secret[i] ^ path[i + 1];
    return difference ? NULL : path + SECRET_LETTERS + 2;
}
