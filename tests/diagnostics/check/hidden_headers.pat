// The generated hidden_headers.h would be found before the host's own.
include "hidden_headers.h";
include "host/hidden_headers.h";
