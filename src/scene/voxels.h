/* The labelled wall as voxels, in the wall's frame and with the slices aligned. */
#pragma once

#include "fit/fit.h"
#include "geometry/surface.h"

DiaSurface *dia_ventricle_voxel_surface(const DiaVentricle *ventricle, const DiaPlacement *placement);
