#!/bin/sh
# Has OpenImageIO and libtiff write the small TIFF files that the decoder is tested against, into vectors/tiff.
# Those whose names start alike hold the same values.
set -e
mkdir -p "$(dirname "$0")/../vectors/tiff"
cd "$(dirname "$0")/../vectors/tiff"
for type in uint8 uint16 uint12 float; do
  oiiotool --nosoftwareattrib --pattern fill:topleft=0,1,0.2:topright=1,0,0:bottomleft=0.3,0.5,0:bottomright=0,0,1 21x19 3 \
    -d $type --compression none -o $type.tif
done
tiffcp -c packbits -r 7 uint8.tif uint8-packbits.tif
tiffcp -c zstd uint8.tif uint8-zstd.tif
tiffcp -c lzw -p separate uint8.tif uint8-planes.tif
tiffcp -B -c lzw:2 uint16.tif uint16-big-endian.tif
tiffcp -8 -t -w 16 -l 16 -c zip:2 uint16.tif uint16-bigtiff-tiles.tif
tiffcp -c zip:3 -r 8 float.tif float-predictor.tif
tiffcp -c jpeg:95 -r 16 uint8.tif jpeg.tif
tiffcp -c jpeg:r:95 -r 8 uint8.tif jpeg-rgb.tif
