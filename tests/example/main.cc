// The dooq program with the example domain added.

#include "tests/example/catalog.h"

int main(int argc, char** argv) { return dooq::Main(argc, argv, dooq::ExampleCatalog()); }
