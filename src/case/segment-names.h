/* A segment's name is free text from another program, where people also write whose heart it is. */
#pragma once

/* The name itself if it has only words of anatomy; otherwise a plain name that means the same to the fit, or
 * NULL if it means nothing. The name may be NULL. */
const char *dia_segment_name_without_identity(const char *name);
