#!/bin/sh
# Has OpenImageIO write the small OpenEXR files that the decoder is tested against, into vectors/exr.
set -e
mkdir -p "$(dirname "$0")/../vectors/exr"
cd "$(dirname "$0")/../vectors/exr"
oiiotool --nosoftwareattrib --pattern fill:topleft=0,1,2,1,9:topright=1,0,0,1,3:bottomleft=3,0.5,0,0,1:bottomright=0,0,1,1,7 21x35 5 \
  --chnames R,G,B,A,Z -d half -d Z=float --compression zip -o zip.exr
for name in rle zips piz pxr24 b44 b44a dwaa dwab; do
  oiiotool --nosoftwareattrib zip.exr --compression $name -o $name.exr
done
for name in pxr24 b44 b44a dwaa dwab; do
  oiiotool --nosoftwareattrib $name.exr --compression zip -o $name-decoded.exr
done
oiiotool --nosoftwareattrib zip.exr --tile 16 16 -o tiled.exr
oiiotool --nosoftwareattrib --pattern constant:color=0.25 20x12 1 --tile 8 8 -otex mips.exr
oiiotool --nosoftwareattrib --pattern constant:color=1,0,0 4x4 3 --attrib oiio:subimagename colour \
  --pattern constant:color=2.5 7x3 1 --fullsize 4x4 --chnames Z --attrib oiio:subimagename depth --siappend -o parts.exr
