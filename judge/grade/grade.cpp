#include "judge/grade/grade.h"
