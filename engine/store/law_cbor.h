#pragma once

#include "engine/model/law.h"
#include "engine/store/cbor.h"

namespace fenceline {

/// It also reads the laws of format 3.
template <>
struct cbor::Packed<Law> {
    static QCborValue write(const Law& law);
    static void read(const QCborValue& stored, Law& law);
};

} // namespace fenceline
