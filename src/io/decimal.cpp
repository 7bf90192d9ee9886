#include "io/decimal.h"

#include <charconv>

const char *dia_decimal_parse(const char *at, const char *end, double *value)
{
    bool plus = end - at > 1 && at[0] == '+' && at[1] != '-';
    std::from_chars_result result = std::from_chars(at + plus, end, *value);
    return result.ec == std::errc() ? result.ptr : at;
}
