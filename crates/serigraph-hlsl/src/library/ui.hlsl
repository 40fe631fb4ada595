// Stands for UnityUI.cginc.
#pragma once

float UnityGet2DClipping(float2 place, float4 rectangle) { return all(place >= rectangle.xy && place <= rectangle.zw); }
