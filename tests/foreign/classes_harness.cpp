// Gives each test of classes.pat a screen of its own.
#include "classes_host.hpp"

#include <pat/harness.h>

void *pat_host_new(pat_arena * /*arena*/)
{
    return new ui::Screen;
}

void pat_host_free(void *host)
{
    delete static_cast<ui::Screen *>(host);
}
