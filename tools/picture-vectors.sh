#!/bin/sh
# Has Pillow, ImageMagick, Netpbm and libtiff write the small files that the decoders are tested against, into
# vectors/pictures. Each shows the same picture as the PNG that its name starts with.
set -e
MAGICK=${MAGICK:-convert}
PYTHON=${PYTHON:-python3}
mkdir -p "$(dirname "$0")/../vectors/pictures"
cd "$(dirname "$0")/../vectors/pictures"
magick() { "$MAGICK" -define png:exclude-chunks=date,time "$@"; }
# pillow PNG MODE OUT [OPTIONS]
pillow() { "$PYTHON" -c "from PIL import Image; Image.open('$1').convert('$2').save('$3', $4)"; }

magick -size 7x6 xc: -channel R -fx 'floor(i/3)/3' -channel G -fx 'floor(j/2)/2' -channel B -fx '(i>j)*0.8' +channel -depth 8 PNG24:rgb.png
magick rgb.png -alpha set -channel A -fx '1-i/8' +channel -depth 8 PNG32:rgba.png
pillow rgb.png L grey.png
pillow rgba.png LA greyalpha.png
pillow rgb.png 1 bits.png

for type in bmp tga; do
  pillow rgb.png RGB rgb-pillow.$type
  pillow rgba.png RGBA rgba-pillow.$type
  pillow grey.png L grey-pillow.$type
  pillow bits.png 1 bits-pillow.$type
done
pillow rgba.png RGBA rgba-runs-top-down.tga "rle=True, orientation=1, id_section=b'name'"
pillow greyalpha.png LA greyalpha-runs.tga rle=True
pillow grey.png L grey-pillow.dds
pillow greyalpha.png LA greyalpha-pillow.dds
pillow rgb.png RGB rgb-pillow.dds
pillow rgb.png CMYK rgb-cmyk.tif
pillow rgb.png YCbCr rgb-lossy-ycbcr.tif
pillow bits.png 1 bits-pillow.pbm

magick rgba.png rgba-v5.bmp
magick rgb.png -type palette -compress none BMP2:rgb-palette-core.bmp
magick rgb.png -define bmp:subtype=RGB565 rgb-lossy-565.bmp
magick rgb.png -compress none rgb-text.ppm
magick bits.png -compress none bits-text.pbm
magick grey.png -depth 16 grey-16.pgm
magick rgba.png rgba-magick.pam
magick rgb.png -type palette rgb-palette.tif
magick rgba.png -colorspace CMYK -depth 16 rgba-cmyk.tif
magick rgb.png -colorspace Lab lab.tif
magick grey.png -negate -define quantum:polarity=min-is-white -compress lzw grey-white-is-zero.tif

magick rgb.png ppm:- | ppmtotga -cmap -name rgb > rgb-palette-runs.tga
magick rgb.png ppm:- | pamdepth 1000 > rgb-1000.ppm
tiffcp -f lsb2msb -c lzw rgb-palette.tif rgb-fill-order.tif

turn() { magick rgb.png $2 +repage -type truecolor "rgb-orientation-$1.tif" && tiffset -s 274 "$1" "rgb-orientation-$1.tif"; }
turn 2 -flop
turn 3 '-rotate 180'
turn 4 -flip
turn 5 -transpose
turn 6 '-rotate 270'
turn 7 -transverse
turn 8 '-rotate 90'

# Luminance with subsampled chroma, written and then read by OpenEXR's own library.
cd ../exr
for compression in Zips Piz Pxr24 B44; do
  name=chroma-$(echo $compression | tr A-Z a-z)
  magick -size 12x38 gradient:'#c06040-#4080b0' -swirl 60 -set colorspace RGB -define exr:color-type=YC -compress $compression $name.exr
  magick $name.exr -compress Zip $name-decoded.exr
done
