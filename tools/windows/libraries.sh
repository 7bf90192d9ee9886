#!/usr/bin/env bash
# Cross-builds the libraries into build-windows/prefix: all that are missing, or those named. Each function below is
# named after one of Debian's source packages, and runs in a fresh copy of it.
set -euo pipefail
source tools/windows/environment.sh
export CC=$host-gcc-posix CXX=$host-g++-posix MAKEFLAGS=-j$(nproc)

# In the order in which they need each other. Those that decode images or fill pixels are optimised for speed.
LIBRARIES=(gettext libffi pcre2 glib2.0 libpng1.6 pixman cairo fribidi harfbuzz pango1.0
    openblas jansson bzip2 libcsv lz4 xz-utils expat libzip libisal nifticlib openjpeg2 dcmtk
    libjpeg-turbo tiff gdk-pixbuf graphene libepoxy gtk4 libadwaita-1)
FAST=' libpng1.6 pixman cairo bzip2 libcsv lz4 xz-utils expat libisal openjpeg2 jansson '

with_configure() {
    ./configure --host=$host --prefix="$prefix" --disable-static --disable-dependency-tracking "$@"
}

with_cmake() {
    cmake -S . -B _build -G Ninja -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=AMD64 \
        -DCMAKE_RC_COMPILER=$host-windres -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_BUILD_TYPE=None \
        -DCMAKE_FIND_ROOT_PATH="$prefix;/usr/$host" -DCMAKE_FIND_ROOT_PATH_MODE_{LIBRARY,INCLUDE,PACKAGE}=ONLY \
        -DBUILD_SHARED_LIBS=ON -DBUILD_TESTING=OFF "$@"
    ninja -C _build -j"$(nproc)" install
}

with_meson() {
    env -u CC -u CXX meson setup _build --cross-file "$top/tools/windows/cross.ini" --prefix "$prefix" --libdir lib \
        --buildtype plain --wrap-mode nodownload --auto-features disabled "$@"
    ninja -C _build -j"$(nproc)" install
}

# NAME HEADER SOURCE…, for a library whose own makefile knows no Windows.
from_sources() {
    $CC $CFLAGS -shared -o "$prefix/bin/lib$1.dll" -Wl,--out-implib,"$prefix/lib/lib$1.dll.a" "${@:3}"
    cp "$2" "$prefix/include"
}

# NAME FLAGS
describe() {
    printf '%s\n' "includedir=$prefix/include" "Name: $1" "Description: $1" 'Version: 1' 'Cflags: -I${includedir}' \
        "Libs: $2" >"$prefix/lib/pkgconfig/$1.pc"
}

build_gettext() {
    cd gettext-runtime
    with_configure --disable-{java,csharp,libasprintf} --enable-threads=windows
    make -C intl install
}

build_libffi() {
    with_configure --disable-{docs,multi-os-directory,symvers}
    make install
}

build_pcre2() {
    with_cmake -DBUILD_STATIC_LIBS=OFF -DPCRE2_BUILD_{PCRE2GREP,TESTS}=OFF
}

build_glib2.0() {
    with_meson -Dtests=false -Dnls=enabled -Dglib_debug=disabled
    # DCMTK needs an iconv, and GLib carries one that calls Windows' converters.
    $CC $CFLAGS -c glib/win_iconv.c
    $host-ar rcs "$prefix/lib/libiconv.a" win_iconv.o
    cp "$top/tools/windows/iconv.h" "$prefix/include"
}

build_libpng1.6() {
    with_cmake -DPNG_{STATIC,TESTS,EXECUTABLES}=OFF
}

build_pixman() {
    sed -i "/subdir('\(test\|demos\)')/d" meson.build
    with_meson -D{sse2,ssse3}=enabled
}

build_cairo() {
    patch -R -p1 <debian/patches/03_export-symbols.patch
    # All threads share one device context for fonts, so two that draw text at once get each other's, or an error.
    sed -i 's/static HDC hdc;/static __thread HDC hdc;/' src/win32/cairo-win32-font.c
    GTKDOCIZE=true autoreconf -fi
    # _FORTIFY_SOURCE needs a library that mingw does not link.
    sed -i 's/-Wp,-D_FORTIFY_SOURCE=2//' configure
    ax_cv_c_float_words_bigendian=no with_configure --disable-{xlib,xcb,ft,fc,interpreter,trace,pthread} --enable-gobject
    make -C src install
    make -C util/cairo-gobject install
}

build_fribidi() {
    sed -i "/subdir('\(bin\|test\)')/d" meson.build
    with_meson -Ddocs=false
}

build_harfbuzz() {
    with_cmake -DHB_BUILD_SUBSET=OFF -DHB_HAVE_{GLIB,GDI}=ON -DCMAKE_CXX_FLAGS="$CXXFLAGS -Wa,-mbig-obj"
}

build_pango1.0() {
    sed -i "/subdir('\(tests\|examples\|utils\|tools\)')/d" meson.build
    # It would complain of each font that DirectWrite lists but cannot find again by its name.
    sed -i 's/if (!pango_font_description_get_family (description))/if (!description)/' pango/pangowin32-fontmap.c
    with_meson
}

# This one comes built, from conda-forge. Only numbers cross its interface, so its other C runtime does no harm.
build_openblas() {
    CONDA_OVERRIDE_WIN=10 micromamba create -y -r "$PWD/root" -p "$PWD/conda" --platform win-64 -c conda-forge 'libopenblas=*=pthreads*'
    cp conda/Library/bin/{openblas,vcruntime140}.dll "$prefix/bin"
    local headers
    headers=$(env -u PKG_CONFIG_LIBDIR pkg-config --variable=includedir openblas)
    cp "$headers/cblas.h" /usr/include/lapack{,e,e_config,e_mangling}.h "$prefix/include"
    grep -v "define OPENBLAS_OS_LINUX" "$headers/openblas_config.h" >"$prefix/include/openblas_config.h"
    describe openblas "$prefix/bin/openblas.dll"
    describe lapacke "$prefix/bin/openblas.dll"
    find root -regex '.*/\(libopenblas\|vc14_runtime\)-.*/licenses/.*LICENSE\(.TXT\)?' -exec cat {} + >COPYING
}

build_jansson() {
    autoreconf -fi
    with_configure
    make install
}

build_bzip2() {
    from_sources bz2 bzlib.h blocksort.c huffman.c crctable.c randtable.c compress.c decompress.c bzlib.c
}

build_libcsv() {
    from_sources csv csv.h libcsv.c
}

build_lz4() {
    from_sources lz4 lib/lz4.h lib/lz4.c
    describe liblz4 "-L$prefix/lib -llz4"
}

build_xz-utils() {
    with_configure --disable-{nls,xz,xzdec,lzmadec,lzmainfo,scripts,doc}
    make -C src/liblzma install
}

build_expat() {
    cd expat
    sed -i 's/^#cmakedefine XML_DTD$/& 1/' expat_config.h.cmake # as Debian's patches expect
    with_cmake -DEXPAT_BUILD_{TOOLS,EXAMPLES,TESTS,DOCS}=OFF
}

build_libzip() {
    with_cmake -DBUILD_{TOOLS,REGRESS,EXAMPLES,DOC}=OFF -DENABLE_{GNUTLS,MBEDTLS,OPENSSL}=OFF
}

build_libisal() {
    # It saves registers of 16 bytes 8 bytes apart, and so spoils the numbers that its caller keeps in them.
    sed -i -E 's/(xmm_save_mem_offset \+ [0-9])\*8/\1*16/' igzip/encode_df_0[46].asm
    make -f Makefile.unx arch=mingw host_cpu=x86_64 CC="$CC" AR=$host-ar AS=nasm units=igzip\ crc lib
    cp bin/isa-l.a "$prefix/lib/libisal.a"
    install -D -t "$prefix/include/isa-l" include/*.h
    describe libisal "-L$prefix/lib -lisal"
}

build_nifticlib() {
    $CC $CFLAGS -DHAVE_ZLIB -Iznzlib -Inifti2 -Iniftilib -c nifti2/nifti2_io.c znzlib/znzlib.c
    $host-ar rcs "$prefix/lib/libnifti2.a" nifti2_io.o znzlib.o
    install -D -t "$prefix/include/nifti" nifti2/nifti*.h znzlib/*.h
}

build_openjpeg2() {
    with_cmake -DBUILD_{CODEC,STATIC_LIBS}=OFF -DBUILD_PKGCONFIG_FILES=ON
}

# Without the encoders, it needs none of the modules for displaying images, which take longest to compile.
build_dcmtk() {
    sed -i -E '/ddpiimpl|dipijpeg|djcodece|djenc|djeijg/d; s/ dcmimgle dcmimage / /' dcmjp{eg,ls}/libsrc/CMakeLists.txt
    # What it would learn by running programs under Wine: numbers are as on Debian, but for the size of a long.
    sed -i '/DCMTK_SETUP_WINE()/d' CMake/dcmtkPrepare.cmake
    mkdir -p _build/config/include/dcmtk/config
    sed '/LONG_DIGITS10/s/1[89]$/9/' /usr/include/dcmtk/config/arith.h >_build/config/include/dcmtk/config/arith.h
    cp -r dcmimgle/include/dcmtk "$prefix/include" # the decoders' headers take a few names from these
    CXXFLAGS+=" -I$prefix/include"
    with_cmake -DBUILD_APPS=OFF -DDCMTK_MODULES='ofstd;oflog;dcmdata;dcmjpeg;dcmjpls' -DDCMTK_NO_TRY_RUN=ON \
        -DDCMTK_WITH_{TIFF,PNG,XML,OPENSSL,SNDFILE,ICU,ICONV,OPENJPEG,DOXYGEN,WRAP}=OFF -DDCMTK_USE_FIND_PACKAGE=ON \
        -DDCMTK_WITH_{ZLIB,STDLIBC_ICONV}=ON -DWITH_STDLIBC_ICONV=ON -DCMAKE_CXX_STANDARD_LIBRARIES=-liconv \
        -DDCMTK_ICONV_FLAGS_ANALYZED=ON -DDCMTK_FIXED_ICONV_CONVERSION_FLAGS=AbortTranscodingOnIllegalSequence \
        -DDCMTK_STDLIBC_ICONV_HAS_DEFAULT_ENCODING=OFF -DDCMTK_DEFAULT_DICT=builtin -DCMAKE_INSTALL_DATADIC=share/dcmtk
}

build_libjpeg-turbo() {
    with_cmake -DENABLE_STATIC=OFF -DWITH_{SIMD,TURBOJPEG}=OFF
}

build_tiff() {
    with_cmake -Dtiff-{tools,tests,contrib,docs}=OFF -D{cxx,jpeg,lzma}=OFF
}

build_gdk-pixbuf() {
    with_meson -Dpng=enabled -Dbuiltin_loaders=png -D{man,tests,installed_tests,gio_sniffing}=false
}

build_graphene() {
    with_meson -D{tests,installed_tests}=false
}

build_libepoxy() {
    with_meson -Dtests=false
}

build_gtk4() {
    with_meson -D{demos,build-examples,build-tests}=false -D{f16c,media-gstreamer}=disabled
}

build_libadwaita-1() {
    with_meson -D{tests,examples,vapi}=false
    install -D -t "$prefix/share/icons/adw" src/icons/scalable/*/*.svg
}

# The system's own mirrors, with lists of our own, so that its settings stay as they are.
apt_sources() {
    apt-get -qq -o Dir::Etc::SourceList="$work/apt/sources.list" -o Dir::Etc::SourceParts=- \
        -o Dir::State::Lists="$work/apt/lists" -o Dir::Cache="$work/apt" -o APT::Sandbox::User="$(id -un)" "$@"
}

unpack() {
    case $1 in
    openblas) mkdir "$2" ;;
    pixman | libepoxy) # Debian does not change these
        apt_sources source --only-source --download-only --tar-only "$1" || true
        mkdir "$2"
        tar -xf "$1"_*.orig.tar.gz -C "$2" --strip-components=1
        ;;
    *)
        apt_sources source --only-source --download-only "$1"
        dpkg-source --no-check -x "$1"_*.dsc "$2"
        ;;
    esac
}

make_library() {
    local source=$work/sources/$1
    rm -rf "$source"
    cd "$work/sources"
    unpack "$1" "$source"
    cd "$source"
    export CFLAGS=-O1
    [[ $FAST != *" $1 "* ]] || CFLAGS=-O2
    export CXXFLAGS=$CFLAGS
    ("build_$1")
    { cat debian/copyright || cat COPYING; } >"$prefix/licences/$1.txt"
    rm -rf "$source"
}

mkdir -p "$work"/{apt/lists/partial,sources,logs} "$prefix"/{bin,include,lib/pkgconfig,licences}
(($#)) || set -- "${LIBRARIES[@]}"
for library; do
    # Its licence is the last thing that a library leaves.
    [[ ! -s $prefix/licences/$library.txt ]] || continue
    if [[ ! -f $work/apt/sources.list ]]; then
        apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' 'Identifier: Packages' |
            sort -u >"$work/apt/sources.list"
        apt_sources update
    fi
    echo "Building $library (build-windows/logs/$library.log)" >&2
    (make_library "$library") >"$work/logs/$library.log" 2>&1
done
