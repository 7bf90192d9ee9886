/* ADInstruments LabChart's text export: lines such as "ChannelTitle=" above each block of samples. */
#pragma once

#include <glib.h>

/* The same samples as a table with one header, each on its own line of the file; NULL if this is no such
 * export. Their times, in whatever form, give way to a column that counts each block's interval from 0. */
GString *dia_labchart_to_table(const char *text);
