#include "solve/reference.h"
